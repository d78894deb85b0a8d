import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { _electron, chromium, type ElectronApplication, type Page } from '@playwright/test';
import which from 'which';

export const ROOT = path.resolve(__dirname, '../..');

const { QTRIAGE_HOST, ELECTRON_OVERRIDE_DIST_PATH, DISPLAY } = process.env;

/** `npm test` finds out which host can run here and says so in QTRIAGE_HOST. */
export const HOST =
  QTRIAGE_HOST ?? (ELECTRON_OVERRIDE_DIST_PATH && DISPLAY ? 'electron' : 'browser');

const QUICK_START = ['-r', path.join(__dirname, 'quick-start.cjs')];

/** On a machine with no graphics card, Chromium would try for one at every start. */
const NO_GPU = ['--disable-gpu', '--disable-software-rasterizer'];

type Environment = Record<string, string>;

/** The product, running in either host. */
export interface RunningHost {
  page: Page;
  electron?: ElectronApplication;
  /** In a browser: the address that `serve` printed, and Enter in its terminal. */
  serve?: { url: string; newAddress(): Promise<string> };
  /** Answers the file dialog that `trigger` opens. */
  choose(paths: string[], trigger: () => Promise<unknown>): Promise<void>;
  /** Has the export that `trigger` starts written into `folder`, and resolves to the file. */
  save(folder: string, trigger: () => Promise<unknown>): Promise<string>;
  killEngine(): Promise<void>;
  quit(): Promise<void>;
}

async function startElectron(
  args: string[],
  env: Environment,
  isQuick = false,
): Promise<RunningHost> {
  const electron = await _electron.launch({
    args: [...(isQuick ? [...QUICK_START, ...NO_GPU] : []), ROOT, ...args],
    env,
    colorScheme: null,
  });
  const page = await electron.firstWindow();
  // A journey may end while a command runs, and nobody is there to answer "Close anyway".
  await electron.evaluate(({ dialog }) => void (dialog.showMessageBoxSync = () => 1));
  return {
    page,
    electron,
    async choose(paths, trigger) {
      await electron.evaluate(({ dialog }, filePaths) => {
        dialog.showOpenDialog = async () => ({ canceled: false, filePaths });
      }, paths);
      await trigger();
    },
    async save(folder, trigger) {
      await electron.evaluate(({ dialog }, into) => {
        dialog.showSaveDialog = async (...input: unknown[]) => {
          const { defaultPath } = input.at(-1) as { defaultPath: string };
          return { canceled: false, filePath: `${into}/${defaultPath.split('/').at(-1)}` };
        };
      }, folder);
      await trigger();
      await page.getByText(`Saved ${folder}/`).waitFor({ timeout: 120_000 });
      return path.join(folder, readdirSync(folder)[0]!);
    },
    killEngine: () =>
      electron.evaluate(({ app }) => {
        const engine = app.getAppMetrics().find(({ name }) => name === 'qtriage engine');
        process.kill(engine!.pid, 'SIGKILL');
      }),
    quit: () => electron.close(),
  };
}

/** Starts `qtriage serve` and reads the address that it prints. */
async function startServe(args: string[], env: Environment, isQuick = false) {
  const cli = path.join(ROOT, 'out/node/cli.js');
  const server = spawn(process.execPath, [...(isQuick ? QUICK_START : []), cli, 'serve', ...args], {
    env,
    stdio: 'pipe',
  });
  let complaints = '';
  server.stderr.on('data', (text) => (complaints += text));
  const exited = once(server, 'close');
  const lines = createInterface(server.stdout);
  const [url] = await Promise.race([once(lines, 'line'), exited]);
  if (typeof url !== 'string') throw new Error(`qtriage serve did not start: ${complaints}`);
  async function stop(signal: NodeJS.Signals = 'SIGTERM') {
    server.kill(signal);
    await exited;
  }
  async function newAddress() {
    server.stdin.write('\n');
    return (await once(lines, 'line'))[0] as string;
  }
  return { url, newAddress, stop };
}

async function startBrowser(
  args: string[],
  env: Environment,
  isQuick = false,
): Promise<RunningHost> {
  const executablePath = ['chromium', 'chromium-browser', 'google-chrome']
    .map((name) => which.sync(name, { nothrow: true }) ?? undefined)
    .find(Boolean);
  const browser = await chromium.launch({ executablePath });
  const server = await startServe(args, env, isQuick);
  const context = await browser.newContext({
    viewport: { width: 1440, height: 900 },
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  const page = await context.newPage();
  await page.goto(server.url);
  return {
    page,
    serve: server,
    async choose(paths, trigger) {
      const [chooser] = await Promise.all([page.waitForEvent('filechooser'), trigger()]);
      await chooser.setFiles(paths);
    },
    async save(folder, trigger) {
      const [download] = await Promise.all([page.waitForEvent('download'), trigger()]);
      const file = path.join(folder, download.suggestedFilename());
      await download.saveAs(file);
      return file;
    },
    killEngine: () => server.stop('SIGKILL'),
    async quit() {
      await browser.close();
      await server.stop();
    },
  };
}

export const startHost = HOST === 'electron' ? startElectron : startBrowser;
