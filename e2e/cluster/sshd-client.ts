import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import type { Question, Transport } from '@shared/api/ssh';
import { connect } from '../../electron/engine/ssh/connect';
import type { Connection } from '../../electron/engine/ssh/connection';
import type { Prompter } from '../../electron/engine/ssh/link';
import type { Remote } from '../../electron/engine/ssh/remote';
import { type SshdOptions, type SshSite, startSshd } from './sshd';

/** For `expect.poll`, on a busy machine. */
export const SOON = { timeout: 30_000 };

/** An admin who gives these answers in turn, and then declines. */
export class Admin implements Prompter {
  readonly asked: Question[] = [];
  readonly told: string[] = [];

  constructor(private readonly answers: string[] = []) {}

  async ask(question: Question): Promise<string | undefined> {
    return this.answers[this.asked.push(question) - 1];
  }

  tell(message: string): void {
    this.told.push(message);
  }
}

/** A site that stops when the current test ends. */
export async function siteForTest(options?: SshdOptions): Promise<SshSite> {
  const site = await startSshd(options);
  onTestFinished(() => site.stop());
  return site;
}

/** A connection that closes when the current test ends. */
export async function connectForTest(
  site: SshSite,
  transport?: Transport,
  prompter: Prompter = new Admin(),
  target = site.host,
): Promise<Connection> {
  const connection = await connect(target, { configFile: site.config, transport, prompter });
  onTestFinished(() => connection.close());
  return connection;
}

export async function runOn(remote: Remote, command: string, input: string | Buffer = '') {
  const process = await remote.exec(command);
  process.stdin.end(input);
  const [stdout, stderr] = await Promise.all([text(process.stdout), text(process.stderr)]);
  return { stdout, stderr, exit: await process.exit };
}
