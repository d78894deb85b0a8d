import type { HostOffset } from '@shared/api/logs';
import { arrayOf } from '@shared/formats/job-id';
import type { LogEvent } from '@shared/formats/logs/signature';
import { adminSignatures, readLoggedEvents } from '@shared/report/logged-events';
import { type Report, writeReport } from '@shared/report/report';
import type { Casebook, Story } from '@shared/report/story';
import { hostOffsets } from '../logs/host-offsets';
import { scanLogs } from '../logs/scan';
import type { Analysis } from '../model/analysis';
import { episodesOf, looksToTell } from './episodes';

/** The part of a story that only new evidence changes. It takes a pass over the logs. */
interface Study extends Omit<Story, 'logged' | 'casebook' | 'isRedacted'> {
  events: LogEvent[];
  offsets: HostOffset[];
}

const studies = new WeakMap<Analysis, Study>();

function filesOf(analysis: Analysis): Story['files'] {
  const sources = analysis.sources();
  return {
    count: sources.length,
    logs: new Set(analysis.logs.map(({ path }) => path)).size,
    problems: sources.flatMap(({ path, problems }) => problems.map((each) => `${path}: ${each}`)),
  };
}

async function study(analysis: Analysis): Promise<Study> {
  const looks = looksToTell(analysis);
  const episodes = await episodesOf(analysis, looks);
  const { history, notChecked } = await analysis.diagnosis();
  const cluster = analysis.cluster();
  const named = episodes.flatMap(({ finding }) => finding.jobs);
  const jobs = new Set([...named, ...named.flatMap((job) => arrayOf(job) ?? [])]);
  return {
    cluster,
    version: analysis.summary().version,
    looks: looks.map((look) => look.cluster),
    episodes,
    past: history,
    notChecked,
    files: filesOf(analysis),
    events: await scanLogs(analysis.logs, adminSignatures(cluster, jobs), { jobs }),
    offsets: await hostOffsets(analysis.logs, analysis.clocks()),
  };
}

export async function composeReport(
  analysis: Analysis,
  casebook: Casebook,
  isRedacted = false,
): Promise<Report> {
  const studied = studies.get(analysis) ?? (await study(analysis));
  studies.set(analysis, studied);
  const { events, offsets, ...known } = studied;
  const measured = offsets.map(({ host, seconds }) => [host, seconds] as const);
  const logged = readLoggedEvents(events, new Map([...measured, ...casebook.clockOffsets]));
  return writeReport({ ...known, logged, casebook, isRedacted });
}
