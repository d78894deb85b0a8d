import type { Block } from '../formats/entry';
import { parseWallDate, ZONE_STEP } from '../formats/values/time';
import { takenAt } from './coverage';
import type { Described } from './described';
import type { Host } from './host';
import type { Job } from './job';

/** A job in two outputs, one with epoch times and one with local times, gives the zone away. */
function zoneFromJobs(jobs: Iterable<Job>): number | undefined {
  const [job] = jobs;
  const written = job?.entries.flatMap((entry) => entry.get('ctime') ?? []) ?? [];
  const epoch = written.find((time) => /^\d+$/.test(time));
  const wall = written.map(parseWallDate).find((time) => time !== undefined);
  if (epoch === undefined || wall === undefined) return undefined;
  return Math.round((wall - Number(epoch)) / ZONE_STEP) * ZONE_STEP;
}

/**
 * The time of a look. PBS writes local times with no zone, so they are compared as wall times:
 * seconds, read as if they were UTC.
 */
export class Clock {
  /** Epoch seconds. */
  readonly capturedAt?: number;
  /** The server's, in seconds east of UTC. */
  readonly zoneOffset?: number;
  private latest?: number;

  constructor(
    blocks: Block[],
    serverHost: Host | undefined,
    private readonly jobs: Map<string, Job>,
  ) {
    const listings = blocks.filter(({ lists }) => lists === 'node' || lists === 'job');
    const said = serverHost?.facts('epoch').at(-1)?.get('value');
    this.capturedAt =
      [...listings, ...blocks].map(takenAt).find((time) => time !== undefined) ??
      (said === undefined ? undefined : Number(said));
    this.zoneOffset = serverHost?.zoneOffset ?? zoneFromJobs(jobs.values());
  }

  /** The wall time of the look, where both the time and the zone are known. */
  get exactNow(): number | undefined {
    return this.capturedAt === undefined ? undefined : this.toWall(this.capturedAt);
  }

  /** The wall time of the look or, failing that, the last moment at which any job changed. */
  get now(): number | undefined {
    return this.exactNow ?? this.lastChange();
  }

  toWall(epoch: number): number | undefined {
    return this.zoneOffset === undefined ? undefined : epoch + this.zoneOffset;
  }

  /** An attribute's wall time, whether it is written as a date or in epoch seconds. */
  timeOf(described: Described, key: string): number | undefined {
    const written = described.get(key);
    if (written === undefined) return undefined;
    return /^\d+$/.test(written) ? this.toWall(Number(written)) : parseWallDate(written);
  }

  /** Seconds from an attribute's time to the look. */
  ageOf(described: Described, key: string): number | undefined {
    const [now, then] = [this.now, this.timeOf(described, key)];
    return now === undefined || then === undefined ? undefined : now - then;
  }

  startOf(job: Job): number | undefined {
    return this.timeOf(job, 'stime') ?? this.timeOf(job, 'start_time');
  }

  private lastChange(): number | undefined {
    if (this.latest === undefined) {
      this.latest = 0;
      for (const job of this.jobs.values()) {
        this.latest = Math.max(this.latest, this.timeOf(job, 'mtime') ?? 0);
      }
    }
    return this.latest || undefined;
  }
}
