import { wrongCountersByNode } from '../books/counters';
import type { Cluster } from '../cluster';
import { groupBy, sum } from '../collections';
import type { Node } from '../node';
import { jobsOnHost, nodesByHost, sharesOn } from '../occupancy';
import { bookingsByHost, type HostBooking } from './bookings';

/** Hosts that are alike in all but name. A large cluster has few kinds, so a job is tried on each once. */
export interface Offer {
  /** The vnodes of each host. */
  hosts: [Node[], ...Node[][]];
  bookings: HostBooking[];
}

const OWN_NAME = /^resources_available\.(host|vnode)$/;
const BEARS_ON_FIT = /^(resources_available\.|state$|queue$|partition$|properties$|np$|gpus$)/;

/** Torque counts only slots on a node, so the rest is added up from its jobs. */
function torqueUse(cluster: Cluster, node: Node, resource: string): number {
  if (resource !== 'mem') return resource === 'ngpus' ? (node.amount('dedicated_gpus') ?? 0) : 0;
  return sum(
    jobsOnHost(cluster, node.host).map((job) => {
      const here = sum(sharesOn(cluster, job, node).map(({ ncpus = 0 }) => ncpus));
      const slots = sum(job.shares.map(({ amounts }) => amounts.ncpus ?? 0));
      return (
        here * (job.amount('Resource_List.pmem') ?? (job.amount('Resource_List.mem') ?? 0) / slots)
      );
    }),
  );
}

/** What is really in use: where the server's counter is wrong, what its live jobs hold. */
export function inUse(cluster: Cluster, node: Node, resource: string): number {
  if (node.isTorque && resource !== 'ncpus') return torqueUse(cluster, node, resource);
  const wrong = wrongCountersByNode(cluster).get(node)?.counters;
  return (
    wrong?.find((counter) => counter.resource === resource)?.expected ?? node.assigned(resource)
  );
}

function likeness(cluster: Cluster, node: Node): string {
  const keys = node.keys();
  const settings = keys.filter((key) => BEARS_ON_FIT.test(key) && !OWN_NAME.test(key));
  const counted = keys.flatMap((key) => /^resources_assigned\.(.+)/.exec(key)?.[1] ?? []);
  const used = (node.isTorque ? ['ncpus', 'mem', 'ngpus'] : counted).map(
    (resource) => `${resource}:${inUse(cluster, node, resource)}`,
  );
  return [...settings.map((key) => `${key}=${node.get(key)}`), ...used, node.offers('mem')].join();
}

function findOffers(cluster: Cluster): Offer[] {
  const bookingsOf = ([node]: Node[]): HostBooking[] =>
    bookingsByHost(cluster).get(node?.host ?? '') ?? [];
  const kinds = groupBy(nodesByHost(cluster).values(), (vnodes) =>
    JSON.stringify([
      vnodes.map((node) => likeness(cluster, node)),
      bookingsOf(vnodes).map(({ name, amounts }) => [name, amounts]),
    ]),
  );
  return [...kinds.values()].flatMap(([first, ...rest]) =>
    first ? { hosts: [first, ...rest], bookings: bookingsOf(first) } : [],
  );
}

/** Every kind of host or, for a chunk that names its host or vnode, that one alone. */
export function offersFor(cluster: Cluster, named: string | undefined): Offer[] {
  if (named === undefined) return cluster.derive(findOffers);
  const host = cluster.hostOfNode(named);
  const vnodes = nodesByHost(cluster).get(host);
  return vnodes ? [{ hosts: [vnodes], bookings: bookingsByHost(cluster).get(host) ?? [] }] : [];
}
