import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { inUnits, LimitError } from './limits';
import { type Compression, readBytes } from './sniff';

export type Chunks = AsyncIterable<Uint8Array>;

/** Takes each chunk of input and then undefined, and gives output to a callback meanwhile. */
type Decoder = (chunk: Buffer | undefined) => void;
type StartDecoder = (emit: (chunk: Uint8Array) => void) => Promise<Decoder>;

const startBzip2: StartDecoder = async (emit) => {
  const { default: unbzip2 } = await import('unbzip2-stream');
  const stream = unbzip2().on('data', emit);
  stream.on('error', (error) => {
    // It reads past the end of a file that was cut off.
    throw error instanceof TypeError ? new Error('unexpected end of file') : error;
  });
  return (chunk) => void (chunk ? stream.write(chunk) : stream.end());
};

const startZstd: StartDecoder = async (emit) => {
  const { Decompress } = await import('fzstd');
  const stream = new Decompress(emit);
  return (chunk) => stream.push(chunk ?? new Uint8Array(), !chunk);
};

function tooMuchMemory(windowBytes: number): LimitError {
  return new LimitError(`needs more than the limit of ${inUnits(windowBytes)} to be unpacked`);
}

/** These decoders cannot be paused, so what they give for one chunk is bounded instead. */
async function* decode(file: string, start: StartDecoder, windowBytes: number): Chunks {
  let pending: Uint8Array[] = [];
  let held = 0;
  const push = await start((chunk) => {
    held += chunk.length;
    if (held > windowBytes) throw tooMuchMemory(windowBytes);
    pending.push(chunk);
  });
  try {
    for await (const chunk of createReadStream(file)) {
      push(chunk as Buffer);
      yield* pending;
      [pending, held] = [[], 0];
    }
    push(undefined);
  } catch (error) {
    if (!(error instanceof LimitError)) yield* pending;
    throw error;
  }
  yield* pending;
}

/** The window that a zstd frame's header asks for (RFC 8878, section 3.1.1.1). */
function zstdWindow(file: string): number {
  const header = Buffer.concat([readBytes(file, 16)], 16);
  if (header.readUInt8(0) !== 0x28) return 0;
  const flags = header.readUInt8(4);
  const isOneSegment = (flags & 0x20) !== 0;
  if (!isOneSegment) return 2 ** (10 + (header.readUInt8(5) >> 3));
  return flags >> 6 >= 2 ? header.readUInt32LE(5) : 0;
}

/** Not `Readable.toWeb`, which can throw out of the event loop once its reader has cancelled. */
function webStreamOf(file: string): ReadableStream<Uint8Array> {
  const source = createReadStream(file);
  const chunks: AsyncIterator<Buffer, undefined> = source[Symbol.asyncIterator]();
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await chunks.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: () => void source.destroy(),
  });
}

/** A compressed file's plain bytes. It gives all that it can before it throws. */
export async function* decompress(file: string, kind: Compression, windowBytes: number): Chunks {
  if (kind === 'gzip') {
    // A failure at either stage destroys the last, and so ends the iteration with that error.
    yield* pipeline(createReadStream(file), createGunzip({ chunkSize: 2 ** 18 }), () => undefined);
  } else if (kind === 'xz') {
    const { XzReadableStream } = (await import('xz-decompress')).default;
    yield* new XzReadableStream(webStreamOf(file));
  } else {
    if (kind === 'zstd' && zstdWindow(file) > windowBytes) throw tooMuchMemory(windowBytes);
    yield* decode(file, kind === 'zstd' ? startZstd : startBzip2, windowBytes);
  }
}
