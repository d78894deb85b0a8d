import { randomUUID } from 'node:crypto';
import type { ChangeOutcome } from '@shared/api/checklist';
import type { Run } from '@shared/patterns/step';
import type { CommandResult } from '../collect/run-command';
import { TIMED_OUT } from '../collect/shell/runtime';
import type { Workbench } from '../workbench';
import { batchesOf } from './batches';
import { commandEvent, type Connection, printedBy } from './connection';
import { detached } from './detached';
import type { PlannedStep } from './plan';
import { restartGuard } from './restart-guard';

/** A server with many jobs takes minutes to start. */
const CHANGE_SECONDS = 600;
const GUARD_SECONDS = 20;

/** A confirmed step. */
export interface Change {
  /** What the journal files it under. */
  finding: string;
  step: PlannedStep;
  connection: Connection;
  /** Says why no more may be sent, as when the lock has been put back. */
  whyNot: () => string | undefined;
}

async function checkRestartIsSafe(bench: Workbench, step: PlannedStep, run: Run): Promise<void> {
  const command = restartGuard(step);
  if (command === undefined) return;
  const result = await bench.collect.run({ ...run, command }, { seconds: GUARD_SECONDS });
  if (result.exit === 0) return;
  throw new Error(`Nothing was restarted on ${result.host}: ${printedBy(result)}`);
}

/** Notes how to undo a batch. Where the commands have no undoing each, it is all noted at once. */
async function remind(bench: Workbench, change: Change, id: string, batch: Run[]): Promise<void> {
  const { undo, runs, id: step } = change.step;
  const from = runs.findIndex((run) => run === batch[0]);
  const isOneEach = undo?.runs.length === runs.length;
  if (!undo || (from > 0 && !isOneEach)) return;
  await bench.incident.record({
    type: 'reminder',
    id,
    finding: change.finding,
    step,
    title: undo.title,
    server: change.connection.site.server,
    adds: from > 0,
    undo: isOneEach ? undo.runs.slice(from, from + batch.length) : undo.runs,
  });
}

// It takes no signal: a change that has been sent is never cut off half-way.
async function send(bench: Workbench, { finding, step }: Change, run: Run): Promise<CommandResult> {
  const command = step.restarts ? detached(run.command) : run.command;
  const sent = await bench.collect.run({ ...run, command }, { seconds: CHANGE_SECONDS });
  const result = { ...sent, command: run.command };
  const about = { finding, step: step.id, title: step.title, of: step.runs.length };
  await bench.incident.record(commandEvent(result, { ...about, changesCluster: true }));
  return result;
}

function whyFailed(result: CommandResult, { restarts }: PlannedStep): string {
  const { host, exit } = result;
  if (exit !== null && exit !== TIMED_OUT) {
    return `It failed on ${host} with status ${exit}. ${printedBy(result)}`;
  }
  const fate = restarts ? 'A restart that began there finishes by itself.' : 'It may have run.';
  return `No result came back from ${host}. ${printedBy(result)} ${fate}`;
}

/** Sends one command, then batches, and stops at the first failure. */
export function runChange(bench: Workbench, change: Change): Promise<ChangeOutcome> {
  const { finding, step } = change;
  const total = step.runs.length;
  const reminder = randomUUID();

  return bench.tasks.run(step.title, async ({ signal, onProgress }) => {
    let sent = 0;
    const stopped = (why: string): ChangeOutcome => {
      const rest = sent < total ? ` ${total - sent} of ${total} commands were not sent.` : '';
      return { outcome: 'stopped', says: why.trim() + rest };
    };

    for (const batch of batchesOf(step.runs)) {
      await Promise.all(batch.map((run) => checkRestartIsSafe(bench, step, run)));
      const objection = signal.aborted ? 'It was cancelled.' : change.whyNot();
      if (objection) return stopped(objection);

      // Both are on the disk first: what cannot be recorded is not run.
      const started = { finding, step: step.id, title: step.title };
      if (sent === 0) await bench.incident.record({ type: 'change-started', ...started });
      await remind(bench, change, reminder, batch);

      const results = await Promise.all(batch.map((run) => send(bench, change, run)));
      sent += batch.length;
      onProgress({ detail: `${sent} of ${total}`, fraction: sent / total });
      const failure = results.find(({ exit }) => exit !== 0);
      if (failure) return stopped(whyFailed(failure, step));
    }
    return { outcome: 'done', says: `Done: ${step.title}` };
  });
}
