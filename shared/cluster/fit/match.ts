import { shortHost } from '../../formats/host-name';
import type { Chunk } from '../../formats/values/request';
import { parseAmount } from '../../formats/values/size';
import type { Cluster } from '../cluster';
import { type Node, nodeKey } from '../node';

const BOOLEAN = /^(true|false)$/i;

/** These say how to start the processes, not where. */
const NOT_PLACED = ['mpiprocs', 'ompthreads'];

export interface Needs {
  amounts: [resource: string, amount: number][];
  labels: [resource: string, value: string][];
  properties: string[];
}

function findScheduled(cluster: Cluster): Set<string> | undefined {
  const line = cluster.settings('sched_config')?.get('resources');
  return line === undefined ? undefined : new Set(line.match(/[\w-]+/g));
}

/** The resources on the `resources:` line of sched_config. The scheduler ignores all others. */
export function scheduledResources(cluster: Cluster): Set<string> | undefined {
  return cluster.derive(findScheduled);
}

function findOffered(cluster: Cluster): Set<string> {
  const listed = new Set([...cluster.nodes.values()].flatMap((node) => node.keys()));
  const offered = [...listed].flatMap((key) => /^resources_available\.(.+)/.exec(key)?.[1] ?? []);
  return new Set([...offered, 'ncpus', 'mem', 'ngpus', 'host', 'vnode']);
}

/** What a chunk needs of a host, without what the scheduler does not look at. */
export function needsOf(cluster: Cluster, chunk: Chunk): Needs {
  const checked = scheduledResources(cluster) ?? cluster.derive(findOffered);
  const needs: Needs = { amounts: [], labels: [], properties: chunk.properties };
  for (const [resource, value] of Object.entries(chunk.resources)) {
    if (NOT_PLACED.includes(resource) || !(checked.has(resource) || BOOLEAN.test(value))) continue;
    const isText =
      /^(host|vnode)$/.test(resource) ||
      /^string/.test(cluster.resources.get(resource)?.get('type') ?? '');
    const amount = isText ? undefined : parseAmount(value);
    if (amount === undefined) needs.labels.push([resource, value]);
    else if (amount > 0) needs.amounts.push([resource, amount]);
  }
  return needs;
}

function hasLabel(node: Node, resource: string, wanted: string): boolean {
  if (resource === 'host') return node.host === shortHost(wanted);
  if (resource === 'vnode') return node.isMerged || nodeKey(node.name) === nodeKey(wanted);
  const offered = node.offers(resource);
  // A table shows few attributes, so there one that is absent may well be set.
  if (offered === '<various>' || (offered === undefined && !node.isWhole)) return true;
  if (BOOLEAN.test(wanted)) return /^[ty]/i.test(offered ?? 'f') === /^[ty]/i.test(wanted);
  return (offered ?? '')
    .toLowerCase()
    .split(/\s*,\s*/)
    .includes(wanted.toLowerCase());
}

/** The first string, boolean or property that a vnode lacks, as `Qlist=gpu`. */
export function lackedLabel(node: Node, { labels, properties }: Needs): string | undefined {
  const label = labels.find(([resource, value]) => !hasLabel(node, resource, value));
  return label?.join('=') ?? properties.find((property) => !node.properties.includes(property));
}

function findTiedQueues(cluster: Cluster): Set<string | undefined> {
  return new Set([...cluster.nodes.values()].map((node) => node.get('queue')));
}

/** A node tied to a queue takes only its jobs, and a queue with such nodes uses no others. */
export function servesQueue(cluster: Cluster, node: Node, queue: string | undefined): boolean {
  const tied = node.get('queue');
  return tied === undefined ? !cluster.derive(findTiedQueues).has(queue ?? '') : tied === queue;
}
