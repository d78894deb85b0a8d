import type { Format } from './cursor';
import { lineFormat } from './line-formats';

/** What a command says when it fails. An entry of kind `message` has one of these as its name. */
export type MessageName =
  | 'no-trqauthd'
  | 'no-server'
  | 'server-busy'
  | 'no-maui'
  | 'no-mom'
  | 'unknown-job'
  | 'finished-job'
  | 'unknown-to-maui'
  | 'unknown-node'
  | 'bad-uid'
  | 'submit-refused'
  | 'unresolved-name'
  | 'datastore'
  | 'no-such-user'
  | 'refused';

const CLIENT = String.raw`(?<program>q[a-z]+|pbsnodes|pbs_\w+)`;

/** The first that matches wins, so the particular stand before the general. */
const MESSAGES: [MessageName, RegExp][] = [
  [
    'no-trqauthd',
    /^(?!.*errno=111)(\w+: .*could not connect to trqauthd|socket_connect_unix failed)/,
  ],
  [
    'server-busy',
    /^\w+: .*(too busy to service|Connection timed out|End of File)|^Pbs Server is cur/,
  ],
  [
    'unresolved-name',
    /^Unknown Host\.|Unable to resolve my host name|not find any usable IP address/,
  ],
  ['no-server', new RegExp(`^${CLIENT}: cannot connect to server ?(?<server>[\\w.-]*)`)],
  ['no-server', /^Cannot connect to (?:default|specified) server host '(?<server>[^']*)'/],
  ['no-maui', /^ERROR: +(cannot send request to server|cannot connect to '|server rejected)/],
  ['no-mom', /^ERROR: +query\[\d+\] '\w+' failed on (?<node>\S+)/],
  ['no-mom', /^cannot connect to MOM on node '(?<node>[^']+)'/],
  ['no-mom', /^Error getting response \d+ from mom/],
  ['unknown-job', /^qstat: Unknown Job Id(?: Error)? (?<job>\S+)/],
  ['finished-job', /^qstat: (?<job>\S+) Job has finished/],
  ['unknown-to-maui', /^ERROR: +cannot locate job '(?<job>[^']+)'/],
  ['unknown-node', /^Node: (?<node>[^\s,]+), +Error: Unknown node/],
  ['bad-uid', /^qsub: .*(Bad UID for job execution|ruserok failed|not exist in server password)/],
  ['submit-refused', /^qsub: (?:submit error \()?(?<reason>(?!waiting|job \S+ (ready|comp)).+)/],
  [
    'datastore',
    /Error (initializing|starting|creating) (the )?PBS [Dd]ata|^PBS data service not r/,
  ],
  ['no-such-user', /^id: \W*(?<user>[\w.-]+)\W*: no such user/i],
  ['refused', new RegExp(`^${CLIENT}(?: obj=\\S* svr=\\S*)?: \\S`)],
  ['refused', /^(ERROR: +\S|tracejob: |\S+: (\S+: )?(command not found|Permission denied))/],
];

/** Lines that come with those messages, or that commands print when all is well. */
const ASIDES = [
  /^(Connection refused|Unable to communicate with \S+|usage:|qstat (\[|-[qQB] \[).*)$/,
  /^\/\S+: No such file or directory$/,
  /^Unable to (get full hostname for|open connection to) mom/,
  /^(no name entry found for \S+|\*\* h_errno is .*)$/,
  /^WARNING: Failed to protect PBS/,
  /^Connecting to PBS dataservice.*connected/,
];

export const messageFormats: Format[] = [
  ...MESSAGES.map(([name, line]) =>
    lineFormat({ format: 'error message', line, entry: ['message', name] }),
  ),
  ...ASIDES.map((line) => lineFormat({ format: 'error message', line })),
];
