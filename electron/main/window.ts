import path from 'node:path';
import { BrowserWindow, dialog, ipcMain, nativeTheme } from 'electron';
import { z } from 'zod';
import { type DesktopCalls, type DesktopEvents, menuEntry } from '@shared/api/desktop';
import type { EngineProcess } from './engine-process';
import { setMenu } from './menu';
import { isOurPage, PAGE_URL } from './security';

type Result<Name extends keyof DesktopCalls> = ReturnType<DesktopCalls[Name]>;

export function tell<Name extends keyof DesktopEvents>(
  window: BrowserWindow,
  name: Name,
  payload: DesktopEvents[Name],
): void {
  if (!window.isDestroyed()) window.webContents.send(name, payload);
}

function answer<Name extends keyof DesktopCalls, Input extends Parameters<DesktopCalls[Name]>[0]>(
  name: Name,
  input: z.ZodType<Input>,
  handler: (input: Input) => Result<Name> | Promise<Result<Name>>,
): void {
  ipcMain.handle(name, (event, value: unknown) => {
    if (!isOurPage(event)) throw new Error('Only the qtriage window may ask this.');
    return handler(input.parse(value));
  });
}

function answerCalls(window: BrowserWindow, engine: EngineProcess): void {
  answer('connect', z.undefined(), () =>
    window.webContents.postMessage('port', null, [engine.newPort()]),
  );
  answer('choosePaths', z.enum(['files', 'folder']), async (kind) => {
    const chosen = await dialog.showOpenDialog(window, {
      properties: [kind === 'files' ? 'openFile' : 'openDirectory', 'multiSelections'],
    });
    return chosen.filePaths;
  });
  answer('chooseSavePath', z.string(), async (name) => {
    const chosen = await dialog.showSaveDialog(window, {
      defaultPath: path.basename(name),
      properties: ['showOverwriteConfirmation'],
    });
    return chosen.canceled ? undefined : chosen.filePath;
  });
  answer('setMenu', z.array(menuEntry), (entries) =>
    setMenu(entries, (id) => tell(window, 'action', id)),
  );
}

export function openWindow(engine: EngineProcess): BrowserWindow {
  const window = new BrowserWindow({
    width: 1440,
    height: 900,
    minWidth: 960,
    minHeight: 600,
    icon: path.join(BUNDLE_FOLDER, '../../build/icon.png'),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#14171d' : '#ffffff',
    webPreferences: {
      preload: path.join(BUNDLE_FOLDER, 'preload.js'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  answerCalls(window, engine);
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    // The engine holds everything, so a page that crashed comes back as it was.
    if (reason === 'crashed' || reason === 'oom') window.reload();
  });
  void window.loadURL(PAGE_URL);
  return window;
}
