import { mkdirSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { test as base, expect, type Locator } from '@playwright/test';
import { ROOT, type RunningHost, startHost } from './hosts';
import { NEEDS_VIRTUAL_DISPLAY, startVirtualDisplay } from './virtual-display';

export { expect };

export interface LaunchOptions {
  /** As for `qtriage`: paths, and `-F FILE`. */
  args?: string[];
  env?: Record<string, string>;
  /** Another app's data folder, for a second window on the same incidents. */
  dataDir?: string;
  /** Spares the processor in ways that a user's app does not, so no benchmark may ask for it. */
  isQuick?: boolean;
}

/** The incident that the welcome screen offers: phantom jobs, with negative counters. */
export const EXAMPLE = path.join(ROOT, 'build/example');

export function fixture(...names: string[]): string {
  return path.join(ROOT, 'e2e/fixtures', ...names);
}

/** The product in Electron or a browser, with a home and a data folder of its own. */
export class App {
  readonly dataDir: string;
  /** Exceptions that the page did not catch. */
  readonly pageErrors: string[] = [];
  private running?: RunningHost;

  constructor(
    private readonly scratch: string,
    private readonly options: LaunchOptions,
  ) {
    this.dataDir = options.dataDir ?? path.join(scratch, 'data');
  }

  get host() {
    if (!this.running) throw new Error('The app is not running.');
    return this.running;
  }

  /** A new page after `relaunch`. */
  get page() {
    return this.host.page;
  }

  async start({ args = [], env }: LaunchOptions) {
    const home = path.join(this.scratch, 'home');
    mkdirSync(home, { recursive: true });
    const variables = {
      ...(process.env as Record<string, string>),
      HOME: home,
      TMPDIR: this.scratch,
      SSH_AUTH_SOCK: '',
      QTRIAGE_DATA_DIR: this.dataDir,
      ...this.options.env,
      ...env,
    };
    this.running = await startHost(args, variables, this.options.isQuick);
    this.page.setDefaultTimeout(30_000);
    // Drawing a progress bar's every frame would keep a core busy.
    if (this.options.isQuick) await this.page.emulateMedia({ reducedMotion: 'reduce' });
    this.page.on('pageerror', (error) => this.pageErrors.push(error.stack ?? error.message));
    await expect(this.page.getByRole('main')).toBeVisible();
  }

  async quit() {
    await this.running?.quit();
    this.running = undefined;
  }

  /** Quits, and starts again on the same data folder, with no arguments unless given. */
  async relaunch(options: LaunchOptions = {}) {
    await this.quit();
    await this.start(options);
  }

  /** Runs an action from the command palette. */
  async runAction(title: string) {
    await this.page.getByRole('button', { name: /^Commands/ }).click();
    const palette = this.page.getByRole('dialog', { name: 'Command palette' });
    await palette.getByRole('combobox').fill(title);
    await palette.getByRole('option', { name: title }).first().click();
  }

  /** Opens files, or one folder, through the file dialog. */
  async openPaths(paths: string[]) {
    const title = statSync(paths[0]!).isDirectory() ? 'Open a folder' : 'Open files';
    await this.host.choose(paths, () => this.runAction(title));
  }

  /** Resolves to the file that `trigger` exports. */
  exportFile(trigger: () => Promise<unknown>): Promise<string> {
    return this.host.save(mkdtempSync(path.join(this.scratch, 'export-')), trigger);
  }

  /** Shows a tab, and resolves to its panel. */
  async showTab(name: string): Promise<Locator> {
    await this.page.getByRole('tablist', { name: 'Views' }).getByRole('tab', { name }).click();
    return this.page.getByRole('tabpanel', { name });
  }

  /** Picks a finding from the list by some of its text. */
  async pickFinding(text: string | RegExp) {
    const findings = this.page.getByRole('region', { name: 'Findings' });
    await findings.getByRole('button', { name: text }).first().click();
  }
}

type Launch = (options?: LaunchOptions) => Promise<App>;

export const test = base.extend<{ launch: Launch }, { display: undefined }>({
  display: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from here
    async ({}, use, { parallelIndex }) => {
      const stop = NEEDS_VIRTUAL_DISPLAY ? await startVirtualDisplay(parallelIndex) : undefined;
      await use(undefined);
      await stop?.();
    },
    { scope: 'worker', auto: true },
  ],
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from here
  async launch({}, use, testInfo) {
    // Short, since the path of a socket in it may not pass about 100 characters.
    const scratch = mkdtempSync(path.join(tmpdir(), 'qt-'));
    const apps: App[] = [];
    await use(async (options = {}) => {
      const app = new App(path.join(scratch, String(apps.length)), { ...options, isQuick: true });
      apps.push(app);
      await app.start(options);
      return app;
    });
    for (const [index, app] of apps.entries()) {
      if (testInfo.status !== testInfo.expectedStatus) {
        const picture = testInfo.outputPath(`window-${index}.png`);
        await Promise.allSettled([(async () => app.page.screenshot({ path: picture }))()]);
      }
      await app.quit();
    }
    rmSync(scratch, { recursive: true, force: true });
    expect(apps.flatMap((app) => app.pageErrors)).toEqual([]);
  },
});
