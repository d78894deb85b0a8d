import pLimit from 'p-limit';
import type { Provenance } from '@shared/evidence/output';
import type { Run, Step } from '@shared/patterns/step';
import type { CommandResult } from '../collect/run-command';
import type { EvidenceText } from '../incident/incident';
import type { Workbench } from '../workbench';
import { BATCH_SIZE } from './batches';
import { commandEvent, requireConnection, requireSameCluster } from './connection';
import { type ChecklistFacts, journalKey } from './facts';

const CHECK_SECONDS = 60;

/** A step's output, as evidence in the capture that the step was built from. */
export function stepOutput(
  facts: ChecklistFacts,
  step: Step,
  text: EvidenceText['text'],
  provenance: Provenance,
): EvidenceText {
  const name = step.id.replace(/[^\w-]+/g, '-').slice(0, 60);
  const { capture } = facts;
  const finding = journalKey(facts);
  return { name, text, details: { how: 'step', capture, provenance, finding, step: step.id } };
}

function outputsOf(facts: ChecklistFacts, step: Step, result: CommandResult): EvidenceText[] {
  const { host, command, epoch, exit, stdout, stderr } = result;
  if (exit === null) return [];
  const provenance = { host, command, capturedAt: epoch, exit };
  const output = stepOutput(facts, step, stdout, { ...provenance, stream: 'stdout' });
  if (stderr.trim() === '') return [output];
  return [output, stepOutput(facts, step, stderr, { ...provenance, stream: 'stderr' })];
}

/** Runs a read-only step. A node that does not answer costs only its own output. */
export async function runCheck(bench: Workbench, facts: ChecklistFacts, step: Step): Promise<void> {
  if (step.risk !== 'read-only') {
    throw new Error('This step changes the cluster, so it runs only once it is confirmed.');
  }
  const connection = await requireConnection(bench);
  // A checklist started by hand may have no evidence yet, and so none to be mixed up with.
  if (facts.finding || facts.server) await requireSameCluster(bench, connection, facts.server);

  const about = { finding: journalKey(facts), step: step.id, title: step.title };
  const outputs: EvidenceText[] = [];
  const inTurn = pLimit(BATCH_SIZE);
  await bench.tasks.run(step.title, ({ signal }) => {
    const check = async (run: Run): Promise<void> => {
      if (signal.aborted) return;
      const result = await bench.collect.run(run, { seconds: CHECK_SECONDS, signal });
      await bench.incident.record(commandEvent(result, { ...about, changesCluster: false }));
      outputs.push(...outputsOf(facts, step, result));
    };
    return Promise.all(step.runs.map((run) => inTurn(check, run)));
  });
  await bench.incident.addTexts(outputs);
}
