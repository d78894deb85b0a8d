import { createInterface } from 'node:readline';
import { Writable } from 'node:stream';
import type { Question } from '@shared/api/ssh';
import type { Prompter } from './link';

function wording(question: Question): string {
  switch (question.kind) {
    case 'host-key':
      return (
        `${question.host} is not in known_hosts.\n` +
        `Its ${question.keyType} key has the fingerprint ${question.fingerprint}\n` +
        'Trust it (yes/no)? '
      );
    case 'confirm':
      return `${question.prompt} (yes/no) `;
    case 'secret':
      return `${[question.instructions, question.prompt].filter(Boolean).join('\n')} `;
  }
}

function readLine(prompt: string, echo: boolean, signal: AbortSignal): Promise<string | undefined> {
  const nowhere = new Writable({ write: (_data, _encoding, done) => done() });
  const output = echo ? process.stderr : nowhere;
  // This turns the terminal's own echo off, so it comes before the prompt.
  const lines = createInterface({ input: process.stdin, output, terminal: true, signal });
  const lastLine = prompt.lastIndexOf('\n') + 1;
  process.stderr.write(echo ? prompt.slice(0, lastLine) : prompt);

  return new Promise((resolve) => {
    lines.on('close', () => {
      if (!echo) process.stderr.write('\n');
      resolve(undefined);
    });
    lines.question(prompt.slice(lastLine), (line) => {
      resolve(line);
      lines.close();
    });
  });
}

/** Asks on the command line's terminal. Servers write the prompts, so they go through `printable`. */
export function ttyPrompter(printable: (text: string) => string): Prompter {
  const tell = (message: string): void =>
    void process.stderr.write(`${printable(message.replaceAll('\r', '').trimEnd())}\n`);

  return {
    tell,
    async ask(question, signal) {
      const prompt = wording(question);
      if (!process.stdin.isTTY) {
        tell(`${prompt}\nThere is no terminal to answer on.`);
        return undefined;
      }
      const isSecret = question.kind === 'secret';
      const answer = await readLine(printable(prompt), !isSecret || !!question.echo, signal);
      return isSecret || answer?.trim().toLowerCase() === 'yes' ? answer : undefined;
    },
  };
}
