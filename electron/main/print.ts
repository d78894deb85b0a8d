import { randomUUID } from 'node:crypto';
import { BrowserWindow, session } from 'electron';

const ADDRESS = 'https://report.invalid/';

/** Prints a page in a hidden window that runs no script and can load nothing but that page. */
export async function printToPdf(html: string): Promise<Uint8Array> {
  const printing = session.fromPartition(randomUUID());
  const headers = { 'Content-Type': 'text/html; charset=utf-8' };
  printing.protocol.handle('https', () => new Response(html, { headers }));
  printing.webRequest.onBeforeRequest(({ url }, decide) =>
    decide({ cancel: url !== ADDRESS && !url.startsWith('data:') }),
  );
  const window = new BrowserWindow({
    show: false,
    webPreferences: { session: printing, javascript: false, sandbox: true, spellcheck: false },
  });
  try {
    await window.loadURL(ADDRESS);
    return await window.webContents.printToPDF({ printBackground: true, preferCSSPageSize: true });
  } finally {
    window.destroy();
    printing.protocol.unhandle('https');
  }
}
