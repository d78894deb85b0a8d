import type { Format } from '../cursor';
import { type Table, tableFormat } from '../table';

const JOB = String.raw`(?<name>(?:Moab\.)?\d+(?:\[\d+\]|\(\d+\)|-\d+)?)[*+_-]?`;
const SPAN = String.raw`-?(?:[\d:]+|INFINITY|\d+days)`;
const DATE = String.raw`[A-Z][a-z]{2} [A-Z][a-z]{2} \d+ [\d:]+`;
const TOTALS =
  /^(Total [Jj]obs?:|Jobs: \d|\d+ ((Active|Idle|active|eligible|blocked) )?[Jj]obs?\b|\d+ of \d+ [Nn]odes)/;

const TABLES: Omit<Table, 'dialect'>[] = [
  {
    format: 'showq',
    kind: 'maui-job',
    header: /^(active|idle|eligible|blocked) jobs-+$/i,
    furniture: new RegExp(`${TOTALS.source}|^JOB(NAME|ID) USERNAME STATE`),
    row: new RegExp(
      String.raw`^${JOB} (?<user>\S+) (?<State>[A-Z][A-Za-z]+) (?<procs>\d+) ${SPAN} (?:${DATE}|-)$`,
    ),
    standsAlone: true,
    attributes: ({ user, State, procs }) => ({ user, State, procs }),
  },
  {
    format: 'showq -r',
    kind: 'maui-job',
    header: /^Job(Name|ID) S Par Effic/i,
    furniture: TOTALS,
    row: new RegExp(
      String.raw`^${JOB} [A-Z] .* (?<user>\S+) (?<group>\S+) \S+ (?<procs>\d+) ${SPAN} ${DATE}$`,
    ),
    attributes: ({ user, group, procs }) => ({ user, group, procs }),
  },
  {
    format: 'showq -i',
    kind: 'maui-job',
    header: /^Job(Name|ID) Priority XFactor/i,
    furniture: TOTALS,
    row: new RegExp(
      String.raw`^${JOB} \S+ \S+ \S+ (?<user>\S+) (?<group>\S+) (?<procs>\d+) (?<WCLimit>${SPAN}) (?<queue>\S+) ${DATE}$`,
    ),
    attributes: ({ user, group, procs, WCLimit }) => ({ user, group, procs, WCLimit }),
  },
  {
    format: 'showq -b',
    kind: 'maui-job',
    header: /^JobName User Reason$/,
    row: new RegExp(String.raw`^${JOB} (?<user>\S+) (?<reason>.+)$`),
    attributes: ({ user, reason }) => ({
      user,
      Blocked: reason?.includes('violates') ? reason : undefined,
    }),
  },
  {
    format: 'diagnose -j',
    kind: 'maui-job',
    header: /^Name State Par Proc QOS WCLimit/,
    furniture: /^(WARNING:|ALERT:|Total Jobs:)/,
    row: new RegExp(
      String.raw`^${JOB} (?<State>[A-Z][A-Za-z]+) \S+ (?<procs>\d+) \S+ (?<WCLimit>${SPAN}) \d+ \d+ (?<user>\S+) (?<group>\S+) `,
    ),
    attributes: ({ State, procs, WCLimit, user, group }) => ({
      State,
      procs,
      WCLimit,
      user,
      group,
    }),
  },
  {
    format: 'diagnose -q',
    kind: 'maui-job',
    header: /^(Diagnosing|cannot evaluate) blocked jobs/,
    row: new RegExp(`^(?<reason>job ${JOB} (?:violates|has|is|requires|not) .*)$`),
    attributes: ({ reason }) => ({ Blocked: reason }),
  },
  {
    format: 'diagnose -p',
    kind: 'maui-job',
    header: /^diagnosing job priority information/,
    furniture: /^(Job PRIORITY|Weights |Percent Contribution|\* indicates)/,
    row: new RegExp(String.raw`^${JOB} (?<priority>-?\d+)\*? [\d. ()-]*$`),
    attributes: ({ priority }) => ({ priority }),
  },
  {
    format: 'diagnose -n',
    kind: 'maui-node',
    header: /^Name State Procs Memory/,
    furniture:
      /^(diagnosing node table|compute node summary|----- --- |Total Nodes:|WARNING:|ALERT:)/,
    row: /^(?<name>[\w.-]+) (?<State>[A-Z][a-z]+) (?<free>-?\d+):(?<procs>\d+) -?\d+:(?<memory>\d+)/,
    attributes: ({ State, free, procs, memory }) => ({
      State,
      'Configured Resources': `PROCS: ${procs} MEM: ${memory}M`,
      'Free procs': free,
    }),
  },
  {
    format: 'showres -n',
    kind: 'maui-booking',
    header: /^NodeName Type ReservationID JobState/,
    furniture: /^(reservations on |\d+ nodes? reserved)/,
    row: new RegExp(
      String.raw`^(?:(?<node>\S+) )?(?<type>Job|User) (?<name>\S+) (?<state>\S+) (?<tasks>\d+) (?<start>${SPAN}) (?<duration>${SPAN}) `,
    ),
    attributes: ({ node, type, state, tasks, start, duration }) => ({
      node,
      type,
      state,
      tasks,
      start,
      duration,
    }),
  },
  {
    format: 'showres',
    kind: 'maui-booking',
    header: /^(ReservationID Type S Start|ResID Type Par StartTime)/,
    furniture:
      /^((Diagnosing )?Reservations$|\d+ reservations? located|(CL|Flags|Task Resources|Attributes|Active PH|SRAttributes)\b|Active Reserved Processors|WARNING:)/,
    row: new RegExp(
      String.raw`^(?<name>\S+) (?<type>Job|User) \S+ (?<start>${SPAN}) ${SPAN} (?<duration>${SPAN}) `,
    ),
    attributes: ({ type, start, duration }) => ({ type, start, duration }),
    continuation: (line) => {
      const admits = /^\s+ACL: (.*)/.exec(line)?.[1];
      return admits === undefined ? undefined : { admits };
    },
  },
];

export const mauiTables: Format[] = TABLES.map((table) =>
  tableFormat({ ...table, dialect: 'torque' }),
);
