import { createReadStream, createWriteStream } from 'node:fs';
import { stat, utimes } from 'node:fs/promises';
import path from 'node:path';
import { pipeline as startPipeline } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { extract, type ExtractEvents } from 'tar-stream';
import type { Work } from '../tasks';
import { MANIFEST_FILE } from './manifest';
import { FILE_MODE, joinInside, makePrivateFolder } from './private-files';

type Entry = ExtractEvents['entry'][1];

const MOST_BYTES = 32 * 2 ** 30;
const MOST_FILES = 200_000;

/** One of an incident's own files, perhaps under the folder that someone packed by hand. */
const INCIDENT_PART =
  /^(?:\.\/)?(|[^/]+\/)(incident\.json$|journal\.jsonl$|view\.json$|captures\/|evidence\/)/;
/** What macOS adds to an archive. */
const FINDER_FILE = /(^|\/)(\._[^/]*|\.DS_Store)$/;

async function* filesIn(bundle: string): AsyncGenerator<Entry> {
  const entries = extract();
  // A failure at any stage destroys `entries`, and so ends the loop below with that error.
  startPipeline(createReadStream(bundle), createGunzip(), entries, () => undefined);
  for await (const entry of entries) {
    if (entry.header.type === 'file' && !FINDER_FILE.test(entry.header.name)) yield entry;
    entry.resume();
  }
}

/** Reads only until an entry settles it, which is the first in our own bundles and most others. */
export async function isBundle(file: string): Promise<boolean> {
  try {
    if (!(await stat(file)).isFile()) return false;
    for await (const { header } of filesIn(file)) {
      const part = INCIDENT_PART.exec(header.name)?.[2];
      if (part === undefined || part === MANIFEST_FILE) return part === MANIFEST_FILE;
    }
  } catch {
    // Whatever else it is, the intake of ordinary evidence reads it or says what is wrong.
  }
  return false;
}

/** Unpacks an incident's regular files into an empty folder. Links are left out. */
export async function unpackBundle(bundle: string, folder: string, work: Work): Promise<void> {
  let bytes = 0;
  let count = 0;
  try {
    for await (const entry of filesIn(bundle)) {
      const { name, size = 0, mtime = new Date() } = entry.header;
      bytes += size;
      if (bytes > MOST_BYTES || ++count > MOST_FILES) {
        throw new Error(`it holds more than ${MOST_BYTES / 2 ** 30} GiB or ${MOST_FILES} files`);
      }
      const match = INCIDENT_PART.exec(name);
      if (!match) continue;
      const file = joinInside(folder, name.slice(match[0].length - (match[2]?.length ?? 0)));
      work.onProgress?.({ detail: name });
      await makePrivateFolder(path.dirname(file));
      await pipeline(entry, createWriteStream(file, { mode: FILE_MODE }), { signal: work.signal });
      await utimes(file, mtime, mtime);
    }
  } catch (cause) {
    throw new Error(`The bundle ${bundle} cannot be unpacked: ${(cause as Error).message}`, {
      cause,
    });
  }
}
