import type { Site } from '@shared/api/collect';
import { outputOf } from './frames';
import type { Visit } from './head-node';
import type { Session } from './session';
import { render, renderWith } from './shell/render';
import { TIMED_OUT, WITHHELD } from './shell/runtime';
import {
  CLOCK,
  JOB_LISTINGS,
  JOBS_BY_ID,
  LISTINGS,
  MOST,
  SCHEDULER_LISTINGS,
  SERVER_STATUS,
} from './steps';
import { type Survey, surveyCapture } from './survey';

/** The states in `state_count` that are not history. */
export const LIVE_STATES = 'Transit|Queued|Held|Waiting|Running|Exiting|Begun';

function liveJobCount(serverStatus: string): number {
  const counts = /state_count = (.*)/.exec(serverStatus.replaceAll('\n\t', ''))?.[1] ?? '';
  const live = [...counts.matchAll(new RegExp(`(?:${LIVE_STATES}):(\\d+)`, 'g'))];
  return live.reduce((sum, [, count]) => sum + Number(count), 0);
}

/** Asks the cheapest question first, and sizes the later ones by its answer. */
export async function sizeUp(session: Session): Promise<void> {
  const status = (await session.run(render([...CLOCK, ...SERVER_STATUS]))).frames.at(-1);
  const count = status ? liveJobCount(outputOf(status).toString()) : 0;
  const { flags, seconds } = JOB_LISTINGS.find(({ upTo }) => count <= upTo) ?? JOB_LISTINGS[0];
  const stalls = status?.exit === TIMED_OUT ? 2 : 0;
  Object.assign(session.variables, { listing: flags, patience: seconds, stalls });
}

/** Runs queries to the server, and remembers if it has stopped answering. */
export async function askServer(session: Session, lines: string[]): Promise<void> {
  if (lines.length === 0) return;
  const seconds = Number(session.variables.patience);
  const visit = await session.run([...lines, 'say fact stalls "$stalls"'], undefined, seconds);
  session.variables.stalls = Number(visit.facts.stalls);
}

export function hasScheduler(site: Site): boolean {
  return (
    site.dialect === 'torque' && (site.hasSchedulerClients || site.schedulerHost !== site.server)
  );
}

/** Runs Maui's or Moab's clients wherever they are installed. */
export async function askScheduler(session: Session, lines: string[]): Promise<void> {
  const { site } = session.errand;
  if (!hasScheduler(site) || lines.length === 0 || session.variables.scheduler_hung) return;
  const host = site.hasSchedulerClients ? site.host : site.schedulerHost;
  const visit = await session.run(['stalls=0', ...lines], host);
  if (isHung(visit)) session.variables.scheduler_hung = 'yes';
}

function isHung({ frames, failure }: Visit): boolean {
  const unanswered = frames.filter(({ exit }) => exit === TIMED_OUT || exit === WITHHELD);
  return failure !== undefined || unanswered.length >= 2;
}

/** Lists nodes and jobs, then asks by id for the jobs that only the nodes know. */
export async function takeLook(session: Session, namedJobs: string[] = []): Promise<Survey> {
  await askServer(session, render(LISTINGS));
  await askScheduler(session, render(SCHEDULER_LISTINGS));
  const survey = await surveyCapture(session.errand.folder, session.errand.signal);
  const ids = new Set([...namedJobs, ...survey.unlistedJobs.slice(0, MOST.unlistedJobs)]);
  await askServer(session, renderWith([...ids], JOBS_BY_ID));
  return survey;
}
