import { existsSync } from 'node:fs';
import { readdir, realpath } from 'node:fs/promises';
import path from 'node:path';
import type { EventOf } from '@shared/api/journal';
import type { EvidenceRoot } from '../intake/evidence-root';
import { isInside } from './private-files';

export const CAPTURES_FOLDER = 'captures';
export const EVIDENCE_FOLDER = 'evidence';

export function evidenceRoot(event: EventOf<'evidence'>, place: string): EvidenceRoot {
  const { label, capture, provenance } = event;
  return { path: place, label, capture, provenance };
}

/** A path in an incident, if it exists and no `..` or link takes it outside. */
export async function placeInside(folder: string, relative: string): Promise<string | undefined> {
  const place = path.resolve(folder, relative);
  const real = await realpath(place).catch(() => undefined);
  return real !== undefined && isInside(await realpath(folder), real) ? place : undefined;
}

export function captureRoot(folder: string, name: string): EvidenceRoot {
  return { path: path.join(folder, CAPTURES_FOLDER, name), label: `${CAPTURES_FOLDER}/${name}` };
}

/** Every capture that got as far as its list of commands, whether or not the journal names it. */
export async function captureNames(folder: string): Promise<string[]> {
  const captures = await placeInside(folder, CAPTURES_FOLDER);
  if (captures === undefined) return [];
  return (await readdir(captures, { withFileTypes: true }))
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name)
    .filter((name) => existsSync(path.join(captures, name, 'commands.tsv')))
    .sort();
}
