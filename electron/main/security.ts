import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { app, type IpcMainInvokeEvent, protocol, session } from 'electron';
import { PAGE_HEADERS } from '@shared/api/content-policy';

const SCHEME = 'app';
const ROOT_URL = `${SCHEME}://qtriage/`;
export const PAGE_URL = `${ROOT_URL}index.html`;

const PAGE_FOLDER = path.join(BUNDLE_FOLDER, '../renderer');
const MEDIA_TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.woff2': 'font/woff2',
};

/** Copy, and paste into a terminal. */
const PERMISSIONS = new Set(['clipboard-sanitized-write', 'clipboard-read']);

/** To be called before the app is ready. */
export function restrictPages(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true } },
  ]);
  app.on('web-contents-created', (_event, contents) => {
    contents.on('will-navigate', (event) => {
      // The page reloads itself to recover from a dead engine.
      if (event.url !== PAGE_URL) event.preventDefault();
    });
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  });
}

async function pageFile({ url }: Request): Promise<Response> {
  // The URL parser has removed every `..`, and nothing here decodes an escaped one.
  const file = path.join(PAGE_FOLDER, new URL(url).pathname);
  const type = MEDIA_TYPES[path.extname(file)];
  const body = type && (await readFile(file).catch(() => undefined));
  if (!body) return new Response('Not found', { status: 404 });
  return new Response(body, { headers: { ...PAGE_HEADERS, 'Content-Type': type } });
}

/** Serves the window's own files, and nothing else: it has no network and no permissions. */
export function servePages(): void {
  const { defaultSession } = session;
  protocol.handle(SCHEME, pageFile);
  defaultSession.webRequest.onBeforeRequest(({ url }, decide) =>
    decide({ cancel: !url.startsWith(ROOT_URL) }),
  );
  defaultSession.setPermissionCheckHandler((_contents, name) => PERMISSIONS.has(name));
  defaultSession.setPermissionRequestHandler((_contents, name, decide) =>
    decide(PERMISSIONS.has(name)),
  );
  // The spelling checker would download a dictionary.
  defaultSession.setSpellCheckerLanguages([]);
}

export function isOurPage({ senderFrame }: IpcMainInvokeEvent): boolean {
  return senderFrame?.parent === null && senderFrame.url === PAGE_URL;
}
