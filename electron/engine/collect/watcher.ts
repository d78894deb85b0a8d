import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { WatchChange, WatchStatus } from '@shared/api/collect';
import type { Finding } from '@shared/patterns/finding';
import type { Poll } from './poll';
import type { Survey } from './survey';
import { difference, firstDifference, isEmpty } from './watch-changes';

/** What the watcher needs of the workbench. */
export interface WatchHost {
  poll(folder: string, signal: AbortSignal): Promise<Poll>;
  knownFindings(): Promise<Finding[]>;
  /** Keeps the poll as evidence, since the fault may be gone by the next, then collects in full. */
  capture(pollFolder: string): Promise<void>;
  announce(status: WatchStatus): void;
}

/** The pause is at least this many times a poll's length: under a tenth of the server's time. */
const REST_FACTOR = 10;
const LONGEST_PAUSE_SECONDS = 900;
const MOST_CHANGES = 100;

/** A finding that flickers is captured once in this time, not at every return. */
const RECAPTURE_MS = 10 * 60_000;

/** Backs off at once when the server slows, and comes back by halves. */
export function nextPause(
  { askedSeconds, pauseSeconds }: Pick<WatchStatus, 'askedSeconds' | 'pauseSeconds'>,
  { cost, stalled }: Pick<Poll, 'cost' | 'stalled'>,
): number {
  const earned = Math.max(cost.seconds * REST_FACTOR, pauseSeconds * (stalled ? 2 : 0.5));
  return Math.ceil(Math.max(askedSeconds, Math.min(earned, LONGEST_PAUSE_SECONDS)));
}

/** Polls in one loop, so that polls never overlap. */
export class Watcher {
  status: WatchStatus = {
    watching: false,
    askedSeconds: 0,
    pauseSeconds: 0,
    polls: 0,
    changes: [],
  };

  private abort = new AbortController();
  private loop: Promise<void> = Promise.resolve();
  private previous?: Survey;
  private readonly capturedAt = new Map<string, number>();

  constructor(private readonly host: WatchHost) {}

  start(seconds: number): void {
    this.abort.abort();
    const { signal } = (this.abort = new AbortController());
    this.update({ watching: true, askedSeconds: seconds, pauseSeconds: seconds, polls: 0 });
    this.loop = this.loop.then(() => this.watch(signal));
  }

  /** Resolves once the poll or capture in hand has ended. */
  stop(): Promise<void> {
    this.abort.abort();
    this.update({ watching: false, problem: undefined });
    return this.loop;
  }

  private async watch(signal: AbortSignal): Promise<void> {
    this.previous = undefined;
    while (!signal.aborted) {
      try {
        await this.pollOnce(signal);
      } catch (error) {
        // A dropped link is a pause: watching goes on once the admin has reconnected.
        if (!signal.aborted) this.update({ problem: (error as Error).message });
      }
      await sleep(this.status.pauseSeconds * 1000, undefined, { signal }).catch(() => undefined);
    }
  }

  private async pollOnce(signal: AbortSignal): Promise<void> {
    const folder = await mkdtemp(path.join(tmpdir(), 'qtriage-poll-'));
    try {
      const poll = await this.host.poll(folder, signal);
      const change = await this.compare(poll.survey);
      const changes = isEmpty(change) ? this.status.changes : [change, ...this.status.changes];
      this.update({
        polls: this.status.polls + 1,
        cost: poll.cost,
        pauseSeconds: nextPause(this.status, poll),
        problem: poll.stalled ? 'The server left a query unanswered.' : undefined,
        changes: changes.slice(0, MOST_CHANGES),
      });
      if (change.captured) await this.host.capture(folder);
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }

  private async compare(survey: Survey): Promise<WatchChange> {
    const { previous } = this;
    const found = previous
      ? difference(previous, survey)
      : firstDifference(await this.host.knownFindings(), survey);
    // While the server is away, keep what was last seen, to compare with when it is back.
    const unseen = survey.jobStates ? [] : (previous?.findings ?? []);
    const findings = new Map([...unseen, ...survey.findings].map((each) => [each.id, each]));
    this.previous = { ...survey, findings: [...findings.values()] };

    const now = Date.now();
    // Mere notes come and go all day on a busy cluster, so they share one allowance.
    const fresh = found.came
      .map(({ id, severity }) => (severity === 'info' ? severity : id))
      .filter((key) => now - (this.capturedAt.get(key) ?? 0) > RECAPTURE_MS);
    for (const key of fresh) this.capturedAt.set(key, now);
    return { ...found, at: Math.floor(now / 1000), captured: fresh.length > 0 };
  }

  private update(change: Partial<WatchStatus>): void {
    this.status = { ...this.status, ...change };
    this.host.announce(this.status);
  }
}
