// Control codes other than tab and newline. An escape could end a bracketed paste early.
// eslint-disable-next-line no-control-regex -- control codes are what this looks for
const CONTROL = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f]/g;

export interface Paste {
  text: string;
  lineCount: number;
  /** A shell may run the text before the admin presses Enter. */
  needsConsent: boolean;
}

export function preparePaste(clipboard: string): Paste {
  const text = clipboard.replace(/\r\n?/g, '\n').replace(CONTROL, '');
  const lineCount = text.replace(/\n$/, '').split('\n').length;
  return { text, lineCount, needsConsent: text.includes('\n') };
}
