import { createReadStream } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import type { JournalEntry } from '@shared/api/journal';
import type { Proof } from '@shared/evidence/proof';
import { withoutEnvironments } from '@shared/formats/secrets';

/** Where things were on this machine is no business of a bundle's reader. */
export function withoutLocalPaths(entry: JournalEntry): JournalEntry {
  if (entry.type === 'evidence') return { ...entry, origin: undefined };
  if (entry.type === 'import')
    return { at: entry.at, type: 'import', from: path.basename(entry.from) };
  return entry;
}

/** An environment of several lines becomes one, so a line can only have moved up. */
async function lineNow({ line, text }: Proof, file: string | undefined): Promise<number | null> {
  if (line === null || file === undefined || text === '') return line;
  const input = createReadStream(file);
  let [number, found] = [0, line];
  for await (const candidate of createInterface({ input, crlfDelay: Infinity })) {
    if (++number > line) break;
    if (candidate.includes(text)) found = number;
  }
  input.destroy();
  return found;
}

/** Scrubs what an entry quotes. `moved` has the files that got shorter, by their paths in proofs. */
export async function scrubEntry(
  entry: JournalEntry,
  moved: Map<string, string>,
): Promise<JournalEntry> {
  const scrubProof = async (proof: Proof): Promise<Proof> => {
    const scrubbed = { ...proof, text: withoutEnvironments(proof.text) };
    return { ...scrubbed, line: await lineNow(scrubbed, moved.get(proof.source)) };
  };
  switch (entry.type) {
    case 'note':
      return { ...entry, text: withoutEnvironments(entry.text) };
    case 'command':
      return { ...entry, output: entry.output && withoutEnvironments(entry.output) };
    case 'probe':
      return {
        ...entry,
        answers: entry.answers.map((each) => ({
          ...each,
          output: withoutEnvironments(each.output),
        })),
      };
    case 'mark':
      return { ...entry, proof: await scrubProof(entry.proof) };
    case 'verification':
      return { ...entry, evidence: await Promise.all(entry.evidence?.map(scrubProof) ?? []) };
    default:
      return entry;
  }
}
