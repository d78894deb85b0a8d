import { LimitError } from './limits';

const BY_CODE: Record<string, string> = {
  ENOENT: 'does not exist',
  ENOTDIR: 'does not exist',
  EACCES: 'cannot be read: permission denied',
  ELOOP: 'is a link that leads nowhere',
  ENOSPC: 'cannot be unpacked: the temporary folder is full',
};

/** How each decompressor and archive reader says that its input ended early. */
const CUT_OFF = /unexpected (?:end|eof)|prematurely|end of central directory|error code 8$/i;

/** Words an error as a file's problem. A cancellation is no problem of the file's, and is thrown. */
export function problemOf(error: unknown): string {
  const { name, code = '', message } = error as NodeJS.ErrnoException;
  if (name === 'AbortError') throw error;
  if (error instanceof LimitError) return message;
  return BY_CODE[code] ?? (CUT_OFF.test(message) ? 'is cut off' : `is corrupt (${message})`);
}
