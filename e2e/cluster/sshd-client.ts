import { execFileSync, spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, vi } from 'vitest';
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

/** An ssh-agent that holds these keys, and ends with the current test. Returns its socket. */
export async function agentForTest(site: SshSite, ...keys: string[]): Promise<string> {
  const socket = site.file('agent');
  const agent = spawn('ssh-agent', ['-D', '-a', socket]);
  onTestFinished(() => void agent.kill());
  await expect.poll(() => existsSync(socket), SOON).toBe(true);
  execFileSync('ssh-add', ['-q', ...keys], { env: { ...process.env, SSH_AUTH_SOCK: socket } });
  return socket;
}

/** Sets environment variables until the current test ends. */
export function envForTest(env: Record<string, string>): void {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}
