import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createWriteStream, existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Command } from 'commander';
import { printError } from '../terminal';

const PACKAGE_FOLDER = path.join(BUNDLE_FOLDER, '../..');
const INSTEAD = '`qtriage serve` shows the same interface in a browser.';

function electronBinary(): string {
  const { DISPLAY, WAYLAND_DISPLAY } = process.env;
  if (process.platform === 'linux' && !DISPLAY && !WAYLAND_DISPLAY) {
    throw new Error(`There is no display. ${INSTEAD}`);
  }
  try {
    // Outside Electron this gives the binary's path, and downloads it if need be.
    return createRequire(path.join(BUNDLE_FOLDER, 'cli.js'))('electron') as string;
  } catch {
    throw new Error(`Electron could not be downloaded. ${INSTEAD}`);
  }
}

function sandboxSwitches(): string[] {
  if (process.getuid?.() !== 0) return [];
  printError('Chromium has no system sandbox as root. Prefer to run qtriage as yourself.');
  return ['--no-sandbox'];
}

async function runElectron(binary: string, args: string[]): Promise<void> {
  const child = spawn(binary, [...sandboxSwitches(), PACKAGE_FOLDER, ...args], {
    stdio: ['ignore', 'inherit', 'inherit'],
    // Editors built on Electron set this in their terminals.
    env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined },
  });
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => child.kill(signal));
  const [code, signal] = await once(child, 'exit');
  if (code !== 0 && !child.killed) {
    throw new Error(`Electron stopped (${signal ?? `status ${code}`}). ${INSTEAD}`);
  }
}

async function openWindow(paths: string[], { sshConfig }: { sshConfig?: string }): Promise<void> {
  const missing = paths.find((each) => each !== '-' && !existsSync(each));
  if (missing) throw new Error(`${missing} is neither a file nor a command. See qtriage --help.`);
  const binary = electronBinary();

  // The engine's process has no standard input of its own.
  const spool = await mkdtemp(path.join(tmpdir(), 'qtriage-'));
  const piped = path.join(spool, 'standard-input');
  try {
    if (paths.includes('-')) await pipeline(process.stdin, createWriteStream(piped));
    await runElectron(binary, [
      ...(sshConfig ? [`--ssh-config=${sshConfig}`] : []),
      ...paths.map((each) => (each === '-' ? piped : path.resolve(each))),
    ]);
  } finally {
    await rm(spool, { recursive: true, force: true });
  }
}

export function addDesktopCommand(program: Command): void {
  program
    .argument('[path...]', 'files, folders or archives to open in the desktop app')
    .option('-F, --ssh-config <file>', 'read SSH hosts from this file')
    .action(openWindow);
}
