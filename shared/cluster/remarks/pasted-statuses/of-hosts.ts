// Why daemons do not find each other, as far as pasted host files and settings show it.
import { listOf } from '../../../base/words';
import { unique } from '../../../base/collections';
import type { Cluster } from '../../cluster';
import { shortHost } from '../../../formats/host-name';
import { type Line, linesLike, mentions, type Seen, type Status } from './status';

export const OF_HOSTS = {
  'name-on-loopback': {
    level: 'info',
    title: "A host's own name resolves to a loopback address.",
    meaning:
      "The daemons know each other by name and address. With such a name, PBS's do not start, nodes stay down, or the server takes even root for a stranger.",
    causes: [
      "`/etc/hosts` has the name on a line for 127.0.0.1 or 127.0.1.1, as installers write it. Keep it only on the line with the host's real address.",
    ],
    next: ['getent hosts "$(hostname)"'],
  },
  'server-name-placeholder': {
    level: 'warning',
    title: "The server's name is still the placeholder that the package came with.",
    meaning: '',
    causes: [
      "It was not replaced after the installation. PBS has it in `/etc/pbs.conf` and in the MoM's `$clienthost`. Torque has it in `server_name` and `$pbsserver`.",
    ],
    next: [],
  },
  'server-named-localhost': {
    level: 'info',
    title: 'The server is given as `localhost`.',
    meaning: 'A node then looks for the server on itself, and stays down.',
    causes: [
      "That is the default of some packages. Give the server's real name on every host. Torque has it in `server_name` and `$pbsserver`. PBS has it in `PBS_SERVER`.",
    ],
    next: [],
  },
  'server-named-twice': {
    level: 'info',
    title: 'The settings give the server different names.',
    meaning: 'That works only if each resolves to the same address on every host.',
    causes: [
      'One of them is wrong, as when a node was installed with its own name for that of the server, or the host was renamed.',
    ],
    next: [],
  },
  'mom-switched-off': {
    level: 'info',
    title: '`/etc/pbs.conf` does not start a MoM on this host.',
    meaning: 'That is right for a head node that runs no jobs.',
    causes: [
      "The server's package sets `PBS_START_MOM=0`. If this host is to be a node too, set it to 1 and restart PBS.",
    ],
    next: [],
  },
  'service-inactive': {
    level: 'info',
    title: "A daemon's service is not running.",
    meaning: 'That is right for `pbs_sched` under Maui, and for `pbs_mom` on a pure head node.',
    causes: [
      'It was never started, or is not enabled and the host has rebooted.',
      'The daemon was started by hand, so that systemd does not know of it.',
    ],
    next: ["pgrep -l 'pbs_|trqauthd|maui'"],
  },
  'firewall-on': {
    level: 'info',
    title: "A firewall is on, and nothing shown opens the scheduler's ports.",
    meaning: '',
    causes: [
      'It blocks ports 15001 to 15004 between the server and the nodes. In PBS, `pbs_comm` needs 17001 too. Interactive and parallel jobs use any port, so trust the whole internal network.',
    ],
    next: ['firewall-cmd --list-all'],
  },
  'node-fell-silent': {
    level: 'warning',
    title: "The node's MoM does not report to the server.",
    meaning: 'The machine itself may well be up.',
    causes: [
      '`pbs_mom` is not running there: it was not started, or the node crashed or rebooted.',
      'A firewall on either host blocks ports 15001 to 15003, or 17001.',
      'The names of the node and the server do not resolve alike on both, or one resolves to loopback.',
      'The MoM names the wrong server, in `$pbsserver`, `server_name` or `PBS_SERVER`.',
    ],
    next: ['tail -n 40 $PBS_HOME/mom_logs/"$(date +%Y%m%d)"  # on the node', 'getent hosts NODE'],
  },
} satisfies Record<string, Status>;

type Sign = Seen<keyof typeof OF_HOSTS>;

const OURS = /pbs|torque|trqauthd|maui|moab|\bq(?:mgr|stat|sub|nodes)\b/i;
const LOOPBACK_LINE = /^[ \t]*127\.0\.[01]\.1[ \t]+([A-Za-z][\w. \t-]*)$/;
const PINGED_ITSELF = /^PING ([A-Za-z][\w.-]*) \(127\./;
const BOUND_TO_LOOPBACK = /^tcp .* 127\.0\.[01]\.1:1500[14] .*LISTEN/;
const OF_LOOPBACK = /^(?:localhost|loopback|ip6-)/i;
const PLACEHOLDER = /^(?:change_this_to_pbs|torqueserver$)/;
/** `$clienthost` may name any host that the MoM should trust, so it counts only by itself. */
const SERVER_SETTING =
  /^[ \t]*(PBS_SERVER=|\$pbsserver[ \t]+|\$clienthost[ \t]+|SERVERHOST[ \t]+|Server\[0\]: )([A-Za-z][\w.-]*)/;
const INACTIVE =
  /\b(pbs(?:_[a-z]+)?|trqauthd|maui)(?:\.service - .*\n.*\n *Active: inactive|(?<=_sched) is stopped)/;
const FIREWALL =
  /^.*(?:firewalld\.service - .*\n.*\n *Active: active|reject-with icmp-host-prohibited)/;
const FIREWALL_ASKED = /\b(?:status firewalld|ufw status|firewall-cmd --state)\b/;
const FIREWALL_ANSWERS = /^[ \t]*(?:Active: active|Status: active|running$)/;

function ofLoopback(cluster: Cluster): Sign[] {
  const lines = [...linesLike(cluster, LOOPBACK_LINE), ...linesLike(cluster, PINGED_ITSELF)];
  const own = linesLike(cluster, /^127\.0\.[01]\.1\b/).filter(
    ({ output }) => output.provenance.command === 'hostname -i',
  );
  const unnamed = [...own, ...linesLike(cluster, BOUND_TO_LOOPBACK)].map(({ proof }): Sign => {
    return { status: 'name-on-loopback', text: 'a loopback address for this host', proof };
  });
  const named = lines.flatMap(({ values: [names = ''], proof }): Sign[] => {
    const name = names.split(/\s+/).find((each) => each !== '' && !OF_LOOPBACK.test(each));
    if (!name || cluster.node(name)?.isInService) return [];
    return [{ status: 'name-on-loopback', text: `${name} on a loopback address`, proof }];
  });
  return [...named, ...unnamed];
}

function serverSettings(cluster: Cluster): Line[] {
  const lines = linesLike(cluster, SERVER_SETTING);
  const trusted = lines.filter(({ values: [key] }) => key?.startsWith('$clienthost'));
  const inFile = linesLike(cluster, /^()([A-Za-z][\w.-]*)$/).filter(
    ({ output: { provenance, text }, values: [, name = ''] }) =>
      /^cat \S*server_name$/.test(provenance.command ?? '') && text.trimStart().startsWith(name),
  );
  return [...lines.filter((line) => trusted.length === 1 || !trusted.includes(line)), ...inFile];
}

function ofServerNames(cluster: Cluster): Sign[] {
  const named = serverSettings(cluster).map(({ values: [key = '', name = ''], proof }) => ({
    name: shortHost(name),
    text: `${key.replace(/\s+/, ' ') || 'server_name has '}${name}`,
    proof,
  }));
  const placeholder = named.find(({ name }) => PLACEHOLDER.test(name));
  if (placeholder && !mentions(cluster, /\d\s+torqueserver|@torqueserver/)) {
    return [{ ...placeholder, status: 'server-name-placeholder' }];
  }
  const nodes = [...cluster.nodes.values()];
  if (nodes.length > 0 && nodes.every(({ isDown }) => !isDown)) return [];
  const local = named.find(({ name }) => name === 'localhost');
  if (local) return [{ ...local, status: 'server-named-localhost' }];
  const other = named.find(({ name }) => name !== named[0]?.name);
  if (!other || mentions(cluster, /PBS_SECONDARY/)) return [];
  const text = listOf(unique(named.map((each) => each.text)));
  return [{ status: 'server-named-twice', text, proof: other.proof }];
}

/** Only where the server's own host is a node that is down, or no node is shown at all. */
function ofMomSwitch(cluster: Cluster): Sign[] {
  const [off] = linesLike(cluster, /^PBS_START_MOM=0/);
  if (!off || mentions(cluster, /PBS_START_MOM=1/)) return [];
  const own = cluster.node(cluster.serverName ?? '');
  if (cluster.nodes.size > 0 && !own?.isDown) return [];
  return [{ status: 'mom-switched-off', text: 'PBS_START_MOM=0', proof: off.proof }];
}

function ofFirewall(cluster: Cluster): Sign[] {
  const answers = linesLike(cluster, FIREWALL_ANSWERS).filter(({ output }) =>
    FIREWALL_ASKED.test(output.provenance.command ?? ''),
  );
  const [line] = [...answers, ...linesLike(cluster, FIREWALL)];
  if (!line || mentions(cluster, /dpts?:1[57]00|dports? 1[57]00|1[57]00\d\/tcp/)) return [];
  return [{ status: 'firewall-on', text: 'a firewall that is active', proof: line.proof }];
}

/** A node's comment or message has causes of its own. */
function ofDownNodes(cluster: Cluster, explained: Set<string>): Sign[] {
  return [...cluster.nodes.values()]
    .filter((node) => node.isDown && !node.states.includes('unresolvable'))
    .filter((node) => !explained.has(node.name) && !node.comment && !node.status.has('message'))
    .map((node) => ({
      status: 'node-fell-silent',
      text: `state = ${node.states.join(',')}`,
      proof: node.proof('state'),
      nodes: [node.name],
    }));
}

function ofMauisNodes({ mauiNodes, nodes }: Cluster): Sign[] {
  return [...mauiNodes.values()]
    .filter(({ state }) => state === 'Down' && nodes.size === 0)
    .map((node) => ({
      status: 'node-fell-silent',
      text: 'State: Down',
      proof: node.proof('State'),
      nodes: [node.name],
    }));
}

/** `explained` are the nodes of which more is known than that they are down. */
export function hostSigns(cluster: Cluster, explained: Set<string>): Sign[] {
  if (cluster.dialect === undefined && !mentions(cluster, OURS)) return [];
  return [
    ...ofServerNames(cluster),
    ...ofLoopback(cluster),
    ...ofMomSwitch(cluster),
    ...ofFirewall(cluster),
    ...linesLike(cluster, INACTIVE).map(({ values: [name], proof }): Sign => {
      return { status: 'service-inactive', text: `${name} is stopped`, proof };
    }),
    ...ofDownNodes(cluster, explained),
    ...ofMauisNodes(cluster),
  ];
}
