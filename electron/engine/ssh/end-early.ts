import type { PassThrough, Readable } from 'node:stream';

/** Ends the copy of a stream with what has already arrived, and discards whatever comes later. */
export function endEarly(source: Readable, copy: PassThrough): void {
  source.unpipe(copy);
  if (!copy.writableEnded) copy.end(source.read() ?? undefined);
  source.resume();
}
