import type { Proof } from '../../evidence/proof';
import type { Cluster } from '../cluster';
import type { Job } from '../job';
import type { Node } from '../node';
import { schedulerTrouble, type Sign } from '../services';
import type { HostBooking } from './bookings';
import { type Fit, fitOf, knowsEveryNode } from './fit';
import { type LimitUse, limitsOn } from './limits';
import type { Standing, Trial } from './try-host';

/** The first thing that stands between a queued job and its start. */
export type Obstacle =
  | { kind: 'scheduler'; says: string; proof: Proof }
  | { kind: 'queue-stopped'; proof: Proof }
  | { kind: 'never'; fit: Fit }
  | { kind: 'limit'; limits: LimitUse[]; said?: Sign }
  | { kind: 'deferred'; reason: string; proof: Proof }
  | { kind: 'booked'; fit: Fit; booking: HostBooking }
  | { kind: 'strict-order'; fit?: Fit }
  | { kind: 'other-queue' | 'fits' | 'busy'; fit: Fit }
  | { kind: 'unknown' };

const NAMES_A_LIMIT =
  /limit reached|running job limit|limit has been reached|would exceed .*limit/i;
const STRICT_ORDER = /break strict sorted order|Draining system to allow/;

export function trialsWith(fit: Fit, ...standings: Standing[]): Trial[] {
  const hasRoom = standings.every((standing) =>
    ['fits', 'booked', 'other-queue'].includes(standing),
  );
  return fit
    .trials(hasRoom ? 'roomy' : 'all')
    .flatMap(({ trials }) => trials.filter(({ standing }) => standings.includes(standing)));
}

/** One vnode for each host of these trials. */
export function hostsIn(trials: Trial[]): Node[] {
  return [...new Set(trials.flatMap(({ offer }) => offer.hosts.flatMap(([node]) => node ?? [])))];
}

/** A reservation's queue is stopped until the reservation begins. */
export function isReservationQueue(cluster: Cluster, queue: string): boolean {
  return cluster.reservations.has(queue) || /^[RSM]\d+$/.test(queue);
}

function stoppedQueue(cluster: Cluster, job: Job): Obstacle | undefined {
  const queue = cluster.queues.get(job.queue ?? '');
  const started = queue?.flag('started');
  if (queue && started === false) return { kind: 'queue-stopped', proof: queue.proof('started') };
  const isSaid = started === undefined && job.comment?.includes('Queue not started');
  return isSaid ? { kind: 'queue-stopped', proof: job.proof('comment') } : undefined;
}

function reachedLimit(cluster: Cluster, job: Job): Obstacle | undefined {
  const limits = limitsOn(cluster, job, { onlyReached: true });
  const [entry, key] = NAMES_A_LIMIT.test(job.comment ?? '')
    ? [job.entryWith('comment'), 'comment']
    : [cluster.mauiJobs.get(job.id)?.limit, 'Blocked'];
  const words = entry?.get(key)?.replace(/^Not Running: |^.*?(?=violates)/, '');
  const said = entry && { says: words ?? '', proof: entry.proof(key) };
  return said || limits.length > 0 ? { kind: 'limit', limits, said } : undefined;
}

function deferral(cluster: Cluster, job: Job): Obstacle | undefined {
  const maui = cluster.mauiJobs.get(job.id);
  const reason =
    maui?.holdReason ?? (/^(Deferred|BatchHold)$/.test(maui?.state ?? '') && maui?.state);
  return maui && reason
    ? { kind: 'deferred', reason, proof: maui.proof('Deferred', 'Holds') }
    : undefined;
}

function byFit(fit: Fit | undefined, job: Job): Obstacle {
  if (fit && !fit.has('free')) return { kind: 'busy', fit };
  if (STRICT_ORDER.test(job.comment ?? '')) return { kind: 'strict-order', fit };
  if (!fit) return { kind: 'unknown' };
  if (!fit.has('allowed')) return { kind: 'other-queue', fit };
  if (fit.has('unbooked')) return { kind: 'fits', fit };
  const [booking] = fit
    .trials('roomy')
    .flatMap(({ trials }) => trials.filter(({ room }) => room.unbooked < room.allowed))
    .flatMap((trial) => trial.booking ?? [])
    .sort((a, b) => a.startsIn - b.startsIn);
  return booking ? { kind: 'booked', fit, booking } : { kind: 'fits', fit };
}

function findObstacle(cluster: Cluster, job: Job): Obstacle {
  const fit = fitOf(cluster, job);
  // This comes first, as it outlasts whatever else is mended.
  if (fit && !fit.has('ever') && knowsEveryNode(cluster)) return { kind: 'never', fit };
  const trouble = schedulerTrouble(cluster);
  if (trouble) return { kind: 'scheduler', ...trouble };
  return (
    stoppedQueue(cluster, job) ??
    reachedLimit(cluster, job) ??
    deferral(cluster, job) ??
    // With only some nodes listed, finding no room on them shows nothing.
    byFit(fit?.has('free') || knowsEveryNode(cluster) ? fit : undefined, job)
  );
}

function findObstacles(cluster: Cluster): Map<Job, Obstacle> {
  const queued = [...cluster.jobs.values()].filter((job) => job.isQueued && !job.isUnsettled);
  return new Map(queued.map((job) => [job, findObstacle(cluster, job)]));
}

/** What each queued job waits for. */
export function obstacles(cluster: Cluster): Map<Job, Obstacle> {
  return cluster.derive(findObstacles);
}

export function jobsFacing<Kind extends Obstacle['kind']>(
  cluster: Cluster,
  ...kinds: Kind[]
): [Job, Obstacle & { kind: Kind }][] {
  return [...obstacles(cluster)].filter((pair): pair is [Job, Obstacle & { kind: Kind }] =>
    kinds.includes(pair[1].kind as Kind),
  );
}
