import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { ChangeOutcome, Confirmation, Subject } from '@shared/api/checklist';
import { hostCommand } from '@shared/api/checklist-text';
import { type EntryOf, openReminders, ownEntries } from '@shared/api/journal';
import type { Finding } from '@shared/patterns/finding';
import type { Workbench } from '../workbench';
import { BATCH_SIZE } from './batches';
import { type Connection, requireConnection, requireSameCluster } from './connection';
import { freshLook } from './fresh-look';
import type { PlannedStep } from './plan';
import { runChange } from './run-change';
import { findStep, requireRunnable } from './steps';

/** A change that the admin has been shown, and the fault or the reminder that it is for. */
type Offer = { step: PlannedStep; connection: Connection } & (
  { finding: Finding } | { reminder: EntryOf<'reminder'> }
);

const LOCKED = 'The incident is read-only. Allow changes first.';

function notesOn(offer: Offer): string[] {
  const { caution, restarts, runs } = offer.step;
  return [
    'finding' in offer && 'It first collects again, and runs only if the fault is still there.',
    caution,
    restarts && 'It runs detached, so it finishes even if the link drops.',
    runs.length > 1 &&
      `One runs first, then up to ${BATCH_SIZE} hosts at a time. The first failure stops the rest.`,
  ].filter((note) => typeof note === 'string');
}

function shownFor(offer: Offer): Omit<Confirmation, 'token'> {
  const { step, connection } = offer;
  return {
    title: step.title,
    risk: step.risk,
    connection: connection.remote.name,
    commands: step.runs.map((run) => hostCommand(run, connection.site)),
    harms: step.harms ?? [],
    undo: step.undo?.runs.map((run) => hostCommand(run, connection.site)) ?? [],
    notes: notesOn(offer),
  };
}

/** The only way to change the cluster: the lock, then a confirmation, then the premise. */
export class Changes {
  private isLocked = true;
  private isRunning = false;
  /** Only the latest confirmation can be accepted. */
  private pending?: { token: string; offer: Offer };

  constructor(private readonly bench: Workbench) {}

  get locked(): boolean {
    return this.isLocked;
  }

  set locked(locked: boolean) {
    this.isLocked = locked;
    this.pending = undefined;
  }

  async prepare(subject: Subject, stepId: string): Promise<Confirmation> {
    if (this.locked) throw new Error(LOCKED);
    return this.present(await this.offerStep(subject, stepId));
  }

  async prepareUndo(id: string): Promise<Confirmation> {
    if (this.locked) throw new Error(LOCKED);
    const own = openReminders(ownEntries(this.bench.incident.entries()));
    const reminder = own.find((each) => each.id === id);
    if (!reminder)
      throw new Error('Only a change made from this machine, and still open, can be undone.');
    const connection = await requireConnection(this.bench);
    await requireSameCluster(this.bench, connection, reminder.server);
    const step: PlannedStep = {
      id: `undo:${reminder.step}`,
      phase: 'fix',
      title: reminder.title,
      why: '',
      risk: 'disruptive',
      runs: reminder.undo,
    };
    return this.present({ step, connection, reminder });
  }

  async confirm(token: string): Promise<ChangeOutcome> {
    if (this.locked) throw new Error(LOCKED);
    if (this.isRunning) throw new Error('Another change is still running.');
    if (this.pending?.token !== token) {
      throw new Error('That confirmation has been used or has lapsed. Review the step again.');
    }
    const { offer } = this.pending;
    this.pending = undefined;
    this.isRunning = true;
    try {
      return await this.carryOut(offer);
    } finally {
      this.isRunning = false;
    }
  }

  private async offerStep(subject: Subject, stepId: string): Promise<Offer> {
    const connection = await requireConnection(this.bench);
    const { facts, step } = await findStep(this.bench, subject, stepId, connection.site);
    requireRunnable(step);
    if (step.risk === 'read-only' || !facts.finding) throw new Error('That step changes nothing.');
    await requireSameCluster(this.bench, connection, facts.server);
    return { step, connection, finding: facts.finding };
  }

  private present(offer: Offer): Confirmation {
    this.pending = { token: randomUUID(), offer };
    return { token: this.pending.token, ...shownFor(offer) };
  }

  private async carryOut(offer: Offer): Promise<ChangeOutcome> {
    const { step, connection } = offer;
    const whyNot = (): string | undefined => {
      if (this.bench.ssh.remote() !== connection.remote) return 'The connection has changed.';
      return this.locked ? 'The incident was made read-only.' : undefined;
    };
    const objection = whyNot();
    if (objection) return { outcome: 'stopped', says: `${objection} Nothing was run.` };

    if ('finding' in offer) {
      const setback = await this.checkPremise(offer);
      const finding = offer.finding.id;
      return setback ?? runChange(this.bench, { finding, step, connection, whyNot });
    }
    const { id, title, finding } = offer.reminder;
    const result = await runChange(this.bench, { finding, step, connection, whyNot });
    if (result.outcome === 'done') {
      await this.bench.incident.record({ type: 'reminder-closed', id, title, byHand: false });
    }
    return result;
  }

  /** Containing a fault can hide it, and its fix must still run, unless that would cost jobs. */
  private async stillStands(
    subject: { finding: string; look: string },
    { phase, risk }: PlannedStep,
  ): Promise<boolean> {
    const { model } = this.bench;
    if ((await model.ask('checklist.facts', subject))?.isPast === false) return true;
    if (phase === 'contain' || risk === 'destructive') return false;
    return (await model.ask('checklist.verdict', subject)).outcome === 'contained';
  }

  /** Rebuilds the step from fresh evidence. Returns nothing if it is just what was confirmed. */
  private async checkPremise(
    offer: Offer & { finding: Finding },
  ): Promise<ChangeOutcome | undefined> {
    const subject = { finding: offer.finding.id, look: await freshLook(this.bench, offer.finding) };
    if (!(await this.stillStands(subject, offer.step))) {
      return {
        outcome: 'stopped',
        says: 'A fresh capture does not show the fault. Nothing was run.',
      };
    }
    const fresh = await this.offerStep(subject, offer.step.id);
    if (isDeepStrictEqual(shownFor(fresh), shownFor(offer))) return undefined;
    return { outcome: 'changed', confirmation: this.present(fresh) };
  }
}
