import type { Chunk } from '../../formats/values/request';
import { shareOfListedJobs } from '../books/job-listing';
import type { Cluster } from '../cluster';
import { groupBy, sum } from '../collections';
import { coverageOf } from '../coverage';
import type { Job } from '../job';
import { bookingsByHost, type HostBooking } from './bookings';
import { type Needs, needsOf } from './match';
import { offersFor } from './offers';
import { type Request, requestOf } from './request';
import { type Room, type Trial, tryHost } from './try-host';

export interface ChunkTrials {
  chunk: Chunk;
  needs: Needs;
  trials: Trial[];
}

/** A job's request against every host. */
export interface Fit {
  request: Request;
  chunks: ChunkTrials[];
  /** Whether all chunks find room, at each level of `Room`. */
  has: Record<keyof Room, boolean>;
}

function roomFor(trials: Trial[], level: keyof Room, onePerHost: boolean): number {
  return sum(
    trials.map(
      ({ room, offer }) =>
        (onePerHost ? Math.min(room[level], 1) : room[level]) * offer.hosts.length,
    ),
  );
}

function allFit(chunks: ChunkTrials[], level: keyof Room, request: Request): boolean {
  const { arrangement, exclusive } = request.place;
  const scatters = arrangement === 'scatter' && !(level === 'ever' && request.mayPack);
  if (!chunks.every(({ chunk, trials }) => roomFor(trials, level, scatters) >= chunk.count))
    return false;
  if (chunks.length === 1 || !(scatters || (exclusive && level !== 'ever'))) return true;

  // Chunks of different kinds must not count on the same host.
  const usable = chunks.flatMap(({ trials }) => trials.filter(({ room }) => room[level] > 0));
  const hosts = new Set(usable.flatMap(({ offer }) => offer.hosts));
  return !scatters || hosts.size >= sum(chunks.map(({ chunk }) => chunk.count));
}

/** With `place=group=X`, all chunks must fit among hosts that share one value of X. */
function fitsInAGroup(chunks: ChunkTrials[], level: keyof Room, request: Request): boolean {
  const { group } = request.place;
  if (!group || /^(host|vnode)$/.test(group)) return allFit(chunks, level, request);
  const valuesOf = ({ offer }: Trial): string[] =>
    offer.hosts[0].flatMap((node) => node.list(`resources_available.${group}`));
  const values = groupBy(
    chunks.flatMap(({ trials }) => trials),
    valuesOf,
  ).keys();
  return [...values].some((value) => {
    const within = chunks.map((each) => ({
      ...each,
      trials: each.trials.filter((trial) => valuesOf(trial).includes(value)),
    }));
    return allFit(within, level, request);
  });
}

function tryRequest(cluster: Cluster, request: Request, id: string): Fit {
  const conflicts = ({ name, admits, startsIn }: HostBooking): boolean =>
    name !== id && admits !== (request.queue ?? '') && startsIn < request.walltime;
  const chunks = request.chunks.map((chunk) => {
    const needs = needsOf(cluster, chunk);
    const offers = offersFor(cluster, chunk.resources.host ?? chunk.resources.vnode);
    const trials = offers.map((offer) => tryHost(cluster, offer, needs, request, conflicts));
    return { chunk, needs, trials };
  });
  const at = (level: keyof Room): boolean => fitsInAGroup(chunks, level, request);
  const has = {
    ever: at('ever'),
    free: at('free'),
    allowed: at('allowed'),
    unbooked: at('unbooked'),
  };
  return { request, chunks, has };
}

/** Files opened together may be of different days, or of different clusters. */
function nodesAreOfTheseJobs(cluster: Cluster): boolean {
  const { share, total } = shareOfListedJobs(cluster, (id) => cluster.jobs.has(id));
  const running = [...cluster.jobs.values()].filter((job) => job.isRunning);
  return cluster.nodes.size > 0 && (share > 0 || total < 10 || running.length < 10);
}

function newCache(): Map<string, Fit | undefined> {
  return new Map();
}

function findTopJobs(cluster: Cluster): Set<string> {
  return new Set([...bookingsByHost(cluster).values()].flat().map(({ name }) => name));
}

const REQUEST_ATTRIBUTES = ['place', 'walltime', 'nodes', 'procs', 'ncpus', 'mem', 'pmem'].map(
  (resource) => `Resource_List.${resource}`,
);

/** Jobs that ask for the same share one answer: a queue of 100,000 has few distinct requests. */
export function fitOf(cluster: Cluster, job: Job): Fit | undefined {
  if (!cluster.derive(nodesAreOfTheseJobs)) return undefined;
  const select = job.get('schedselect') ?? job.get('Resource_List.select');
  const attributes = select ? REQUEST_ATTRIBUTES.slice(0, 2) : REQUEST_ATTRIBUTES;
  const own = cluster.derive(findTopJobs).has(job.id) ? job.id : job.isWhole;
  const key = [select, job.queue, own, ...attributes.map((name) => job.get(name))].join(' ');

  const cache = cluster.derive(newCache);
  if (!cache.has(key)) {
    const request = requestOf(cluster, job);
    cache.set(key, request && tryRequest(cluster, request, job.id));
  }
  return cache.get(key);
}

function listsEveryNode(cluster: Cluster): boolean {
  return cluster.blocks.some((block) => {
    if (block.lists !== 'node' || !block.whole) return false;
    const coverage = coverageOf(block);
    if (coverage !== 'unknown') return coverage === 'all';
    // A file with no command line may hold a few nodes that were asked for by name.
    const used = [...cluster.jobs.values()].flatMap((job) => (job.isOnNodes ? job.shares : []));
    return block.entries.length > 1 && used.every(({ node }) => cluster.node(node));
  });
}

/** Only then can one say that no node could ever hold a job. */
export function knowsEveryNode(cluster: Cluster): boolean {
  return cluster.derive(listsEveryNode);
}
