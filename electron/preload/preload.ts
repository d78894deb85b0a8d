import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { DesktopBridge } from '@shared/api/desktop';

declare const window: { postMessage(message: string, origin: string, ports: unknown[]): void };

const bridge: DesktopBridge = {
  invoke: (name, ...input) => ipcRenderer.invoke(name, ...input),
  on: (name, listener) => void ipcRenderer.on(name, (_event, payload) => listener(payload)),
  // Before Electron 29 there is no webUtils, and a file carries its own path.
  pathOf: (file) => webUtils?.getPathForFile(file as File) ?? (file as { path: string }).path,
};

contextBridge.exposeInMainWorld('desktop', bridge);
ipcRenderer.on('port', ({ ports }) => window.postMessage('port', '/', ports));
