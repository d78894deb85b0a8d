// A post in any language may show its fault only by a listing of jobs that all wait.
import type { Cluster } from '../../cluster';
import { commentOn, type Paste } from '../pastes';
import type { Remark } from '../remarks';
import { OF_JOBS } from './of-jobs';

/** Only for a paste that somebody wrote around the listing, and of which nothing else is said. */
export function nothingRunsRemarks(paste: Paste, cluster: Cluster): Remark[] {
  const jobs = [...cluster.jobs.values()];
  const [first] = jobs;
  const words = paste.quotes.find(({ frame }) => frame !== 'command');
  const symptom = OF_JOBS['stays-queued'];
  const allWait = jobs.every((job) => job.state === 'Q' && job.get('comment') === undefined);
  // A single job may have been submitted a moment ago.
  if (jobs.length < 2 || !first || !words || !symptom || !allWait) return [];
  const proof = first.proof('job_state');
  const quote = { ...words, text: proof.text.trim(), written: undefined, proofs: () => [proof] };
  const title = 'The text lists jobs that are queued, and none that runs.';
  return [commentOn(quote, 'symptom:stays-queued', { ...symptom, title }, paste)];
}
