import type { Format } from '../cursor';
import { type Cells, tableFormat } from '../table';
import { parseSize } from '../values/size';

const SIZE = String.raw`-?[\d.]+ ?[kmgtp]?b`;
const COUNTS = String.raw`-?\d+/\d+`;

/** Turns `pbsnodes -Sj`'s free/total into the attributes that it was worked out from. */
export function freeOfTotal(resource: string, cell: string | undefined): Cells {
  const [free, total] = (cell ?? '').replaceAll(' ', '').split('/');
  if (free === undefined || total === undefined) return {};
  const used =
    resource === 'mem'
      ? `${(parseSize(total) ?? 0) - (parseSize(free) ?? 0)}b`
      : String(Number(total) - Number(free));
  return { [`resources_available.${resource}`]: total, [`resources_assigned.${resource}`]: used };
}

const nodeJobs = tableFormat({
  format: 'pbsnodes -Sj',
  kind: 'node',
  dialect: 'pbs',
  header: /^vnode state njobs run susp/,
  furniture: /^mem ncpus nmics ngpus$/,
  row: new RegExp(
    String.raw`^(?<name>\S+) (?<state>\S+) \d+ \d+ \d+ (?<mem>${SIZE}/${SIZE}) ` +
      `(?<ncpus>${COUNTS}) ${COUNTS} (?<ngpus>${COUNTS})(?: (?<jobs>\\S+))?$`,
  ),
  standsAlone: true,
  attributes: (cells) => ({
    state: cells.state,
    ...freeOfTotal('mem', cells.mem),
    ...freeOfTotal('ncpus', cells.ncpus),
    ...freeOfTotal('ngpus', cells.ngpus),
    jobs: cells.jobs,
  }),
});

const nodeSummary = tableFormat({
  format: 'pbsnodes -S',
  kind: 'node',
  dialect: 'pbs',
  header: /^vnode state OS hardware host queue/,
  row: new RegExp(
    String.raw`^(?<name>\S+) (?<state>[\w<>,-]+) \S+ \S+ (?<host>\S+) (?<queue>\S+) ` +
      String.raw`(?<mem>${SIZE}) (?<ncpus>\d+) \d+ (?<ngpus>\d+) (?<comment>.*)$`,
  ),
  standsAlone: true,
  attributes: (cells) => ({
    state: cells.state,
    'resources_available.host': cells.host,
    queue: cells.queue,
    'resources_available.mem': cells.mem?.replace(' ', ''),
    'resources_available.ncpus': cells.ncpus,
    'resources_available.ngpus': cells.ngpus,
    comment: cells.comment,
  }),
});

const OUT = 'down|offline|state-unknown|unresolvable|Stale';
const ANY = `${OUT}|free|busy|job-busy|job-exclusive|job-sharing|resv-exclusive|reserve`;

/** Torque prints this one too. */
const nodesOutOfService = tableFormat({
  format: 'pbsnodes -l',
  kind: 'node',
  row: new RegExp(
    String.raw`^(?<name>[\w.[\]-]+) (?<state>(?:(?:${ANY}),)*(?:${OUT})(?:,(?:${ANY}))*)(?: (?<comment>.*))?$`,
  ),
  standsAlone: true,
  attributes: ({ state, comment }) => ({ state, comment }),
});

/** "is down again" would match too, but a row pads its first column. */
const paddedNodesOutOfService: Format = (cursor) =>
  /^\S+\s\s|^\S{19,} /.test(cursor.head) || cursor.command.includes('pbsnodes')
    ? nodesOutOfService(cursor)
    : undefined;

export const nodeTables: Format[] = [nodeJobs, nodeSummary, paddedNodesOutOfService];
