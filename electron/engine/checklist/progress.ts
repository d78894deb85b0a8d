import type { StepState, StepView } from '@shared/api/checklist';
import { entriesOf, type EntryOf, type JournalEntry } from '@shared/api/journal';
import type { Step } from '@shared/patterns/step';

type Progress = Pick<StepView, 'state' | 'results' | 'outputs'>;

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
  // A check that exits 1, as grep does, has still told us something. One that could not run has not.
  if (results.some(({ exit }) => exit === null || exit >= 124)) return 'failed';
  return entries.some(({ type }) => type === 'evidence') ? 'ran' : 'open';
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
