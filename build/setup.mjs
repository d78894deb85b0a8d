// What start, test and bench share. It runs before anything is installed, so it uses only Node.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';

export const root = path.resolve(import.meta.dirname, '..');

const manifestFile = path.join(root, 'package.json');
const manifest = JSON.parse(readFileSync(manifestFile, 'utf8'));
const DOWNLOAD_MS = 5 * 60_000;

export function say(message) {
  console.error(`qtriage: ${message}`);
}

export function fail(message) {
  say(message);
  process.exit(1);
}

/** On Windows npm and npx are batch files. */
function needsShell(program) {
  return process.platform === 'win32' && /^np[mx]$/.test(program);
}

/** Runs a program with its output shown, and says whether it succeeded. */
export function run(program, args, options = {}) {
  const shell = needsShell(program);
  return spawnSync(program, args, { cwd: root, stdio: 'inherit', shell, ...options }).status === 0;
}

export function ensureDependencies() {
  const { paths } = createRequire(manifestFile).resolve;
  const isInstalled = (name) => paths(name).some((folder) => existsSync(path.join(folder, name)));
  const names = Object.keys({ ...manifest.dependencies, ...manifest.devDependencies });
  if (names.every(isInstalled)) return;

  say('installing the npm packages');
  const verb = existsSync(path.join(root, 'node_modules')) ? 'install' : 'ci';
  // Under `npm pack`, this npm inherits that one's --dry-run, and must not print into its answer.
  const options = ['--include=dev', '--no-audit', '--no-fund', '--no-dry-run'];
  if (!run('npm', [verb, ...options], { stdio: ['ignore', 2, 2] })) fail(`npm ${verb} failed.`);
}

function changedAt(file) {
  return statSync(path.join(root, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

function build() {
  return run(process.execPath, ['build/build.mjs']);
}

export function ensureBuilt() {
  const builtAt = Math.min(changedAt('out/node/cli.js'), changedAt('out/renderer/index.html'));
  const sources = ['build', 'electron', 'renderer', 'shared'].flatMap((folder) =>
    readdirSync(path.join(root, folder), { recursive: true }).map((file) => `${folder}/${file}`),
  );
  if (['package.json', 'package-lock.json', ...sources].every((file) => changedAt(file) < builtAt))
    return;
  say('building');
  if (!build()) fail('the build failed.');
}

export function hasDisplay() {
  const { DISPLAY, WAYLAND_DISPLAY } = process.env;
  return process.platform !== 'linux' || Boolean(DISPLAY || WAYLAND_DISPLAY);
}

/** Electron's binary, downloaded if need be. Undefined if it cannot be had, or lacks a library. */
export function findElectron() {
  const { status, stdout } = spawnSync(process.execPath, ['-p', 'require("electron")'], {
    cwd: root,
    encoding: 'utf8',
    timeout: DOWNLOAD_MS,
  });
  const binary = stdout.trim().split('\n').at(-1);
  if (status !== 0) return undefined;
  const asNode = { env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' }, stdio: 'ignore' };
  return run(binary, ['--version'], asNode) ? binary : undefined;
}
