import { sh } from '../../base/shell';
import { listOf } from '../../base/words';
import type { Host } from '../../cluster/host';
import type { Entry } from '../../formats/entry';
import { HOUR } from '../../formats/values/time';
import { isRefuted } from '../../messages/by-errno';
import type { LogEvent } from '../../messages/event';
import { nodesRunJobs } from '../cures';
import { firstAt } from '../event-log';
import { ageOfEvent, nodesOfEvent } from '../events';
import { needing, spoolSpace } from '../needs';
import type { Context, Fault, FindingContext, Pattern, Subjects } from '../pattern';
import type { Answer, Step } from '../step';
import { blank } from '../steps/blanks';
import { confirm, fix, forEach, hostWords, isByHand, onNodes } from '../steps/build';
import { inMomHome, isTorque, releaseJobs } from '../steps/common';
import { takeOffline } from '../steps/nodes';

const HOMES = ['/var/spool/pbs', '/var/spool/torque', '/var/lib/torque'];

/** In a failed copy, or another program's line, it is not the spool that is full. */
function failedWrites({ log }: Context): LogEvent[] {
  const ofDaemons = log
    .of('disk.full')
    .filter(
      ({ last: { record } }) =>
        /pbs|server/i.test(record.daemon) && !/\b(s?cp|copy)\b/i.test(record.text),
    );
  const ofSpool = log
    .of('spool.full')
    .filter(({ last }) => !isRefuted('spool.full', last.record.text));
  return [...ofDaemons, ...ofSpool];
}

/** The file systems that hold the scheduler's home, or are mounted inside it. */
function spoolFilesystems({ cluster }: Context, host: Host): Entry[] {
  const configured = cluster.settings('pbs.conf')?.get('PBS_HOME');
  const homes = configured ? [configured] : HOMES;
  const inside = host.filesystems.filter(({ name }) =>
    homes.some((home) => `${name}/`.startsWith(`${home}/`)),
  );
  const holder = host.filesystems
    .filter(({ name }) => homes.some((home) => `${home}/`.startsWith(name.replace(/\/?$/, '/'))))
    .sort((a, b) => b.name.length - a.name.length);
  // A read-only image is always full.
  return [...inside, ...holder.slice(0, 1)].filter(
    (each) => !/loop|squashfs/.test(each.get('device') ?? ''),
  );
}

function isFull(filesystem: Entry): boolean {
  return filesystem.get('used') === '100%';
}

function fromDf(context: Context): Fault[] {
  return [...context.cluster.hosts.values()].flatMap((host) => {
    const full = spoolFilesystems(context, host).find(isFull);
    if (!full) return [];
    const logged = failedWrites(context).filter((event) => event.host === host.name);
    return {
      says: `${full.name} is full on ${host.name}, so it cannot take jobs, though it may look free.`,
      severity: 'critical',
      confidence: 'confirmed',
      nodes: [context.cluster.node(host.name)?.name ?? host.name],
      evidence: [full.proof(), ...logged.map(({ last }) => last.proof)],
      since: logged.map(firstAt)[0],
    };
  });
}

function fromLogs(context: Context): Fault[] {
  return failedWrites(context).flatMap((event) => {
    const host = context.cluster.host(event.host);
    const measured = host ? spoolFilesystems(context, host) : [];
    if (measured.some(isFull)) return [];
    const age = ageOfEvent(context, event);
    return {
      says: `A daemon${event.host ? ` on ${event.host}` : ''} found no space to write in its spool.`,
      note: measured.length > 0 ? 'df shows room, so look at the inodes with df -i.' : undefined,
      severity: 'critical',
      confidence: 'likely',
      nodes: nodesOfEvent(context, event),
      evidence: [event.last.proof],
      since: firstAt(event),
      isOver: age > (measured.length > 0 ? 60 : 12 * HOUR),
      confirmWith: 'df -k /var/spool/*; df -i /var/spool/*',
    };
  });
}

function spaceNow(context: Context & Subjects): (Answer & { hasRoom: boolean }) | undefined {
  const all = context.nodes.flatMap((node) => {
    const host = context.cluster.host(node);
    return host ? spoolFilesystems(context, host) : [];
  });
  if (all.length === 0) return undefined;
  const says = `${listOf([...new Set(all.map((one) => `${one.name} is ${one.get('used')} full`))])}.`;
  return { says, evidence: all.slice(0, 4).map((one) => one.proof()), hasRoom: !all.some(isFull) };
}

/** Torque's MoM repeats its error until it is told to forget it, and that keeps its node down. */
function nodesStillReportingIt({ cluster, nodes }: Context & Subjects): string[] {
  return nodes.filter((name) =>
    /spool filesystem full/.test(cluster.node(name)?.status.get('message') ?? ''),
  );
}

function clearError(finding: FindingContext): Step[] {
  const nodes = nodesStillReportingIt(finding);
  if (nodes.length === 0 && !isByHand(finding)) return [];
  const step = fix('clear-error', 'harmless', {
    title: "Once there is room, clear the MoM's error",
    why: 'The MoM goes on reporting a full spool, and the server keeps the node down for that.',
    expect: "The node leaves the state down at the MoM's next report.",
    runs: forEach(hostWords({ ...finding, nodes }), (host) => sh`momctl -q clearmsg -h ${host}`),
    isStillNeeded: nodes.length > 0,
  });
  return [step];
}

/** Maui defers a job that the node refused, or that found the node down, and may not say which node. */
function releaseRefusedJobs(finding: FindingContext): Step {
  const jobs = [...finding.cluster.mauiJobs.values()]
    .filter(({ holdReason }) => holdReason === 'RMFailure' || holdReason === 'NoResources')
    .map(({ name }) => name);
  return releaseJobs({ ...finding, jobs });
}

export const spoolFull: Pattern = {
  id: 'spool-full',
  title: 'Spool full',
  symptom: 'A node stays free but refuses jobs.',
  explanation:
    "The MoM cannot write a job's script, so it refuses the job. PBS sends it again without end, " +
    "and Maui defers it. Most often one job's output has flooded the spool.",
  seenOnRealCluster: true,
  messages: ['disk.full', 'spool.full'],
  needs: needing(spoolSpace),
  detect: (context) => [...fromDf(context), ...fromLogs(context)],
  summarise: ({ nodes }) => `The spool is full${nodes.length > 0 ? ` on ${listOf(nodes)}` : ''}.`,
  checklist: (finding) => [
    confirm('df', {
      title: 'How full is it?',
      why: 'A mount inside the home can fill by itself.',
      runs: onNodes(
        finding,
        sh`df -k ${inMomHome(finding, 'spool')} ${inMomHome(finding, 'mom_priv/jobs')}`,
      ),
      answer: spaceNow(finding),
    }),
    confirm('du', {
      title: 'What fills it?',
      why: 'If du finds nothing, a deleted file is still held open.',
      runs: onNodes(finding, sh`du -ak ${inMomHome(finding, '')} | sort -rn | head -n 20`),
    }),
    takeOffline(finding, 'It keeps being sent jobs.'),
    fix('remove', 'harmless', {
      title: 'Remove stray core files, and move old logs away',
      why: "Never delete a job's records, or the datastore.",
    }),
    fix('truncate', 'destructive', {
      title: "Or empty the flooding job's output file",
      why: 'The job carries on, and may fill it again.',
      runs: onNodes(
        finding,
        sh`truncate -c -s 0 ${inMomHome(finding, 'spool')}/${blank(finding, 'FILE')}`,
      ),
      cost: { harms: [], loses: 'All that the job has printed so far is lost.' },
    }),
    ...(isTorque(finding) ? [...clearError(finding), releaseRefusedJobs(finding)] : []),
  ],
  fixedWhen:
    'df shows room in the spool, or a job starts there. The MoM no longer reports it as full.',
  proveFixed: (cure) => {
    if (nodesStillReportingIt(cure).length > 0) return undefined;
    const space = spaceNow(cure);
    return space?.hasRoom ? { says: space.says, evidence: space.evidence } : nodesRunJobs(cure);
  },
};
