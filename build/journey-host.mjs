import { findElectron, hasDisplay, run } from './setup.mjs';
import { ensureSystemPackages, FOR_HEADLESS_ELECTRON } from './system-packages.mjs';

/** Electron where it can be had, and otherwise a browser. QTRIAGE_HOST decides if it is set. */
export function chooseHost() {
  return process.env.QTRIAGE_HOST ?? (findElectron() ? 'electron' : 'browser');
}

/** Runs a program that may open the app, on a virtual display if that needs one. */
export function runWithHost(host, command, env = {}) {
  const isHeadless = host === 'electron' && !hasDisplay();
  if (isHeadless) ensureSystemPackages(FOR_HEADLESS_ELECTRON);
  const display = ['xvfb-run', '--auto-servernum', '--server-args=-screen 0 1920x1200x24'];
  const [program, ...args] = isHeadless ? [...display, ...command] : command;
  return run(program, args, { env: { ...process.env, ...env, QTRIAGE_HOST: host } });
}
