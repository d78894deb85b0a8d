import { absenceOf } from '../cluster/books/job-listing';
import type { LogEvent } from '../formats/logs/signature';
import { hasStarted } from './cures';
import { lastAt } from './event-log';
import type { Context } from './pattern';

/** Seconds from a message's last sighting to the look. With no time for the look, it is new. */
export function ageOfEvent({ cluster }: Context, event: LogEvent): number {
  const zone = cluster.host(event.host)?.zoneOffset ?? cluster.clock.zoneOffset;
  const toServer = (cluster.clock.zoneOffset ?? 0) - (zone ?? 0);
  return (cluster.clock.now ?? NaN) - (lastAt(event) + toServer) || 0;
}

/** Whether a job that once failed to start has since started, ended or left the server. */
export function hasMovedOn({ cluster }: Context, id: string | undefined): boolean {
  if (id === undefined) return false;
  const job = cluster.jobs.get(id);
  if (job) return hasStarted(job) || job.isFinished || job.state === 'E';
  return cluster.mauiJobs.get(id)?.isActive ?? absenceOf(cluster, id) !== undefined;
}

/** The node whose own log an event is from, under the name that the server knows it by. */
export function nodesOfEvent({ cluster }: Context, { host, last }: LogEvent): string[] {
  const isOwnLog = !['server', 'scheduler', 'maui', 'moab', 'accounting'].includes(
    last.record.kind,
  );
  return host !== undefined && isOwnLog ? [cluster.node(host)?.name ?? host] : [];
}

/** ` on node02`, or nothing where the node is not known. */
export function onNode([node]: string[]): string {
  return node === undefined ? '' : ` on ${node}`;
}
