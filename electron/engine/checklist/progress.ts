import type { StepState, StepView } from '@shared/api/checklist';
import { entriesOf, type EntryOf, type JournalEntry } from '@shared/api/journal';
import type { Step } from '@shared/patterns/step';

type Progress = Pick<StepView, 'state' | 'results' | 'outputs'>;

/** Not reached, timed out, or no such program. A check that exits 1, as grep does, has answered. */
const NO_ANSWER = new Set<number | null | undefined>([null, 124, 126, 127]);

/** The results of the last attempt, one for each command. */
function lastResults(entries: JournalEntry[]): EntryOf<'command'>[] {
  const start = entries.map(({ type }) => type).lastIndexOf('change-started');
  const results = entriesOf(entries.slice(start + 1), 'command');
  return [...new Map(results.map((each) => [`${each.host} ${each.command}`, each])).values()];
}

function stateOfChange(results: EntryOf<'command'>[]): StepState {
  if (results.some(({ exit }) => exit !== 0 && exit !== null)) return 'failed';
  const finished = results.filter(({ exit }) => exit === 0).length;
  return finished >= (results[0]?.of ?? 1) ? 'ran' : 'interrupted';
}

function stateOf(step: Step, entries: JournalEntry[], results: EntryOf<'command'>[]): StepState {
  const last = entries.at(-1);
  if (last?.type === 'tick' && last.done) return 'ticked';
  if (entries.some(({ type }) => type === 'change-started')) return stateOfChange(results);
  if (step.answer) return 'answered';
  const outputs = entriesOf(entries, 'evidence').filter(
    ({ provenance }) => provenance?.stream !== 'stderr' && !NO_ANSWER.has(provenance?.exit),
  );
  if (outputs.length >= Math.max(1, step.runs.length)) return 'ran';
  return results.some(({ exit }) => NO_ANSWER.has(exit)) ? 'failed' : 'open';
}

/** How far a step has got, by the evidence and the journal. */
export function progressOf(step: Step, key: string, journal: JournalEntry[]): Progress {
  const entries = journal.filter(
    (entry) => 'step' in entry && entry.finding === key && entry.step === step.id,
  );
  const results = lastResults(entries);
  const outputs = entriesOf(entries, 'evidence').map(({ kept }) => kept.replace(/.*\//, ''));
  return { state: stateOf(step, entries, results), results, outputs };
}
