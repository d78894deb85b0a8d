import { createReadStream } from 'node:fs';
import type { Chunks } from './decompress';
import type { Saving } from './sniff';

/** Text as UTF-8 with newlines, so that its lines can be counted and shown like any other file's. */
export async function* plainText(file: string, saving: Saving): Chunks {
  const chunks: AsyncIterable<Buffer> = createReadStream(file);
  if (saving === 'cr-line-ends') {
    for await (const chunk of chunks) yield chunk.map((byte) => (byte === 0x0d ? 0x0a : byte));
    return;
  }
  const decoder = new TextDecoder(saving);
  for await (const chunk of chunks) yield Buffer.from(decoder.decode(chunk, { stream: true }));
}
