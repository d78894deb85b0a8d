import { createReadStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { type ByteText, encode } from '@shared/evidence/byte-text';
import { mendText } from '@shared/evidence/split-session';
import { LEFT_OUT, withoutEnvironments } from '@shared/formats/secrets';
import type { Census } from '@shared/report/redaction/census';
import { unfold } from '@shared/report/redaction/unfold';
import type { KeptRoot } from '../../incident/roots';
import { scrub } from '../../incident/scrub';
import type { FoundFile } from '../../intake/evidence-file';
import { findFiles, type GatherOptions } from '../../intake/gather';
import { describe } from '../../intake/layouts/describe';
import { readEvidenceFile, type ReadFile } from '../../model/read-file';

const CHUNK_BYTES = 2 ** 20;
/** A snapshot holds users' scripts, and they may hold anything. */
const JOB_SCRIPT = /\/jobs\/[^/]+\.SC$/;

/** A file that is to be redacted. Its `path` is the one that proofs give it. */
export interface Original extends FoundFile {
  /** Its place in the incident's folder. */
  kept: string;
  /**
   * A log is streamed. An output is held whole, as the parsers hold it, since a job's environment
   * can forge the start of a record. In a paste, a name may also be wrapped anywhere.
   */
  form: 'log' | 'output' | 'paste';
  /** In no format that we know, so names may stand where they are not looked for. */
  isUnknown: boolean;
}

function learnFrom({ file, readings, logs }: ReadFile, census: Census): void {
  const origins = [file.provenance, ...readings.map(({ output }) => output.provenance)];
  for (const { host = '' } of [...origins, ...logs]) census.add('host', encode(host));
  for (const { user = '' } of origins) census.add('user', encode(user));
  for (const { entries } of readings.flatMap(({ blocks }) => blocks)) {
    for (const entry of entries) census.readEntry(entry);
  }
}

/** A root's files, unpacked. Each is parsed on the way, and the census told what it names. */
export async function originalsOf(
  root: KeptRoot,
  census: Census,
  options: GatherOptions,
): Promise<Original[]> {
  const originals = (await findFiles({ ...root, label: root.kept }, options)).map((found) => {
    const inside = found.path.slice(root.kept.length);
    const shown = root.label === undefined ? inside.slice(1) : root.label + inside;
    const details = { kept: found.path, form: 'log' as Original['form'], isUnknown: false };
    return { ...found, ...details, path: shown || path.posix.basename(root.kept) };
  });
  const byPath = new Map(originals.map((original) => [original.path, original]));
  for (const file of describe(originals, '')) {
    options.signal?.throwIfAborted();
    const provenance = { ...file.provenance, ...root.provenance };
    const read = readEvidenceFile({ ...file, provenance }, options.spool);
    learnFrom(read, census);
    const original = byPath.get(file.path);
    if (!original || read.readings.length === 0) continue;
    original.form = provenance.stream ? 'output' : 'paste';
    original.isUnknown =
      !provenance.stream &&
      !JOB_SCRIPT.test(file.path) &&
      read.readings.every(({ blocks }) => blocks.length === 0);
  }
  return originals;
}

/** Its text in pieces that end between records, with no job environments and no name in two parts. */
export async function* piecesOf({ file, kept, form }: Original): AsyncGenerator<ByteText> {
  if (JOB_SCRIPT.test(kept)) {
    yield `${LEFT_OUT}\n`;
  } else if (form === 'log') {
    for await (const piece of scrub(createReadStream(file, { highWaterMark: CHUNK_BYTES }))) {
      yield unfold(piece.toString('latin1'));
    }
  } else {
    const text = await readFile(file, 'latin1');
    yield unfold(withoutEnvironments(form === 'paste' ? mendText(text) : text));
  }
}
