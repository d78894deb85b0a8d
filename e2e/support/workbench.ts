import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { onTestFinished, vi } from 'vitest';
import type { CallInput, CallName, CallResult } from '@shared/api/contract';
import { createDispatch } from '../../electron/engine/dispatch';
import { Workbench, type WorkbenchOptions } from '../../electron/engine/workbench';

export function scratchFolder(): string {
  const folder = mkdtempSync(path.join(tmpdir(), 'qtriage-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** From here on, the test is on a machine with no incidents and no site profile. */
export function useNewDataFolder(): string {
  const folder = path.join(scratchFolder(), 'data');
  vi.stubEnv('QTRIAGE_DATA_DIR', folder);
  return folder;
}

/** An engine, called as the window calls it. It is disposed of when the test ends. */
export async function startEngine(options: Partial<WorkbenchOptions> = {}) {
  const bench = new Workbench({ paths: [], ...options });
  const dispatch = createDispatch(bench);
  let quitting: Promise<void> | undefined;
  const quit = () => (quitting ??= bench.dispose());
  onTestFinished(quit);
  await bench.incident.started;
  const call = <Name extends CallName>(name: Name, input: CallInput<Name>) =>
    dispatch(name, input) as Promise<CallResult<Name>>;
  return { bench, call, quit, folder: () => bench.incident.status().incident!.folder };
}

export type TestEngine = Awaited<ReturnType<typeof startEngine>>;
