import { entriesOf, type JournalEntry } from '@shared/api/journal';
import { withoutEnvironments } from '@shared/formats/secrets';
import type { Redactor } from '@shared/report/redaction/redactor';
import { unfold } from '@shared/report/redaction/unfold';
import { withoutLocalPaths } from '../../incident/export-journal';
import type { Records } from '../case-file';

/** These hold one of a few words of ours, never a name. */
const CHOICES = new Set(['type', 'how', 'outcome', 'on', 'stream', 'step', 'pattern', 'expires']);
/** These must come out as the names of the files do. */
const PATHS = new Set(['kept', 'label', 'capture', 'source', 'look', 'name']);

function mapStrings<Value>(value: Value, change: (text: string, field: string) => string): Value {
  return JSON.parse(JSON.stringify(value), (field, each: unknown) =>
    typeof each === 'string' && !CHOICES.has(field) ? change(each, field) : each,
  ) as Value;
}

/** A proof from a folded listing may hold half a name, and its line is no longer where it was. */
function withoutListingProofs(entry: JournalEntry): JournalEntry {
  return entry.type === 'verification' ? { ...entry, evidence: undefined } : entry;
}

function tidied({ title, entries, knownFaults }: Records): Records {
  const kept = entries.map(withoutLocalPaths).map(withoutListingProofs);
  return mapStrings({ title, entries: kept, knownFaults }, (text) =>
    unfold(withoutEnvironments(text)),
  );
}

/** All that people and commands wrote in the records, for the census to read. */
export function textOf(records: Records): string {
  const texts = entriesOf(records.entries, 'probe')
    .flatMap(({ answers }) => answers.flatMap(({ hosts }) => hosts))
    .map((host) => `host=${host}`);
  mapStrings(tidied(records), (text, field) => {
    texts.push(field === 'host' ? `host=${text}` : text);
    return text;
  });
  return texts.join('\n');
}

export function redactRecords(records: Records, redactor: Redactor): Records {
  return mapStrings(tidied(records), (text, field) =>
    PATHS.has(field) ? redactor.path(text) : redactor.text(text),
  );
}
