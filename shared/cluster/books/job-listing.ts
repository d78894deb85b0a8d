import type { Block } from '../../formats/entry';
import { arrayOf, bareJobId } from '../../formats/job-id';
import type { Cluster } from '../cluster';
import { coverageOf, timingOf } from '../coverage';
import type { Node } from '../node';

/** How far a mismatch between two outputs can be trusted. */
export type Certainty = 'confirmed' | 'likely' | 'possible';

/** With this many jobs on the nodes, outputs that share under half of them are of different days. */
const ENOUGH_TO_TELL = 10;

function runningCount(cluster: Cluster): number | undefined {
  const running = /Running:(-?\d+)/.exec(cluster.server?.get('state_count') ?? '')?.[1];
  return running === undefined ? undefined : Number(running);
}

/** The share of the jobs on the nodes that pass a test, and how many there are. */
export function shareOfListedJobs(
  cluster: Cluster,
  isKnown: (id: string) => boolean,
): { share: number; total: number } {
  const listed = new Set([...cluster.nodes.values()].flatMap((node) => [...node.jobSlots.keys()]));
  const known = [...listed].filter(isKnown).length;
  return { share: listed.size === 0 ? 1 : known / listed.size, total: listed.size };
}

/** Without `query_other_jobs`, qstat shows an ordinary user only that user's own jobs. */
function mayHideOthersJobs(cluster: Cluster, block: Block): boolean {
  const { user } = block.output.provenance;
  if (cluster.server?.flag('query_other_jobs') || user === 'root') return false;
  const owners = new Set(block.entries.map((entry) => entry.get('Job_Owner')?.split('@')[0]));
  return user !== undefined && [...owners].every((owner) => owner === user);
}

function findFullListing(cluster: Cluster): { block: Block; isSure: boolean } | undefined {
  const listings = cluster.blocks.filter(
    (block) => block.lists === 'job' && !mayHideOthersJobs(cluster, block),
  );
  const asked = listings.find((block) => coverageOf(block) === 'all');
  const [largest] = listings
    .filter((block) => coverageOf(block) === 'unknown')
    .sort((a, b) => b.entries.length - a.entries.length);
  const countsNone = cluster.server?.amount('total_jobs') === 0;
  const block = asked ?? largest ?? (countsNone ? cluster.server?.entry.block : undefined);
  if (!block) return undefined;

  const { share, total } = shareOfListedJobs(
    cluster,
    (id) => cluster.jobs.has(id) || cluster.jobs.has(arrayOf(id) ?? ''),
  );
  const jobs = [...cluster.jobs.values()];
  const showsAllRunning =
    jobs.some((job) => job.isArray) ||
    jobs.filter((job) => job.isRunning).length >= (runningCount(cluster) ?? 0);
  if (asked) {
    const isOtherDay = total >= ENOUGH_TO_TELL && share < 0.5 && !showsAllRunning;
    return isOtherDay ? undefined : { block, isSure: true };
  }
  // A file with no command line may hold a few jobs that were asked for by id.
  const isPlausible = runningCount(cluster) === undefined ? share > 0.75 : showsAllRunning;
  return isPlausible ? { block, isSure: false } : undefined;
}

/** A listing in which a job's absence means that the server does not have it. */
export function fullJobListing(cluster: Cluster): { block: Block; isSure: boolean } | undefined {
  return cluster.derive(findFullListing);
}

function findRefusedIds(cluster: Cluster): Map<string, Block> {
  const messages = [...cluster.messages('unknown-job'), ...cluster.messages('finished-job')];
  return new Map(messages.map((entry) => [bareJobId(entry.get('job') ?? '') ?? '', entry.block]));
}

/** The output that shows that the server has no such live job, if there is one. */
export function absenceOf(cluster: Cluster, id: string): Block | undefined {
  if (cluster.jobs.has(id)) return undefined;
  const refusal = cluster.derive(findRefusedIds).get(id);
  if (refusal) return refusal;
  // Without -t, qstat shows an array and none of its subjobs.
  const array = cluster.jobs.get(arrayOf(id) ?? '');
  if (array) return array.isFinished ? array.entry.block : undefined;
  return fullJobListing(cluster)?.block;
}

/** Undefined where the two were taken too far apart to be compared. */
export function certaintyOf(node: Node, other: Block): Certainty | undefined {
  const timing = timingOf(node.entry.block, other);
  if (timing === 'apart') return undefined;
  return timing === 'together' ? 'confirmed' : 'likely';
}
