import type { CollectOptions, FanOut, LogPlace, Site } from '@shared/api/collect';
import { shortHost } from '@shared/formats/host-name';
import type { Remote } from '../ssh/remote';
import { outputOf } from './frames';
import { HeadNode } from './head-node';
import { SITE_FACTS } from './shell/discovery';

type Facts = Partial<Record<string, string>>;

const DISCOVERY_SECONDS = 15;

/** Only a failover pair needs the server to be asked. */
const ASK_WHICH_IS_ACTIVE = `if [ -n "$secondary" ]; then run ${DISCOVERY_SECONDS} qstat -Bf; fi`;

/** Finds the batch system, its paths and its hosts from the host that we are logged in to. */
async function discoverSite(remote: Remote, signal?: AbortSignal): Promise<Site> {
  const body = ['find_site', SITE_FACTS, ASK_WHICH_IS_ACTIVE].join('\n');
  const visit = await new HeadNode(remote).run(body, { seconds: DISCOVERY_SECONDS, signal });
  if (visit.failure !== undefined) {
    const said = visit.hostname === undefined ? visit.noise : [];
    throw new Error([`Could not run sh on ${remote.name}.`, visit.failure, ...said].join(' '));
  }
  const status = visit.frames.map((frame) => outputOf(frame).toString()).join('');
  return siteOf(
    shortHost(visit.hostname ?? remote.name),
    { ...visit.facts, user: visit.user },
    status,
  );
}

function siteOf(host: string, facts: Facts, serverStatus: string): Site {
  const { dialect } = facts;
  if (dialect !== 'pbs' && dialect !== 'torque') {
    throw new Error(
      `Found no PBS or Torque on ${host}: there is no /etc/pbs.conf, and no server_name in ` +
        'the usual places. Connect to the head node, or set PBS_CONF_FILE or PBS_SERVER_HOME there.',
    );
  }
  const failover = failoverOf(facts, serverStatus);
  // PBS_SERVER is often an alias of the host that starts the server.
  const named = facts.starts_server === '1' ? host : facts.server || host;
  const server = failover ? (failover.active ?? failover.primary) : named;
  const site: Omit<Site, 'logs'> = {
    host,
    user: facts.user ?? '',
    dialect,
    server,
    failover,
    scheduler:
      facts.scheduler === 'maui' || facts.scheduler === 'moab' ? facts.scheduler : undefined,
    schedulerHost: facts.scheduler_host || server,
    hasSchedulerClients: facts.has_showq === 'yes',
    conf: facts.conf || undefined,
    prefix: facts.prefix || undefined,
    home: facts.home ?? '',
    momHome: facts.mom_home ?? '',
    systemdUnits: words(facts.units),
    initScripts: words(facts.init_scripts),
    pacemaker: facts.pacemaker === 'yes',
    fanOut: (['clush', 'pdsh'] satisfies FanOut[]).find((tool) => facts[`has_${tool}`]) ?? 'ssh',
  };
  return { ...site, logs: logsOf(site, facts.maui_log) };
}

/** The site as the admin's options amend it. Throws if they ask for a sudo that would prompt. */
export async function prepareSite(
  remote: Remote,
  { sudo, schedulerHost }: CollectOptions,
  signal?: AbortSignal,
): Promise<Site> {
  const site = await discoverSite(remote, signal);
  if (sudo) {
    const asRoot = new HeadNode(remote, { sudo });
    const { failure, noise } = await asRoot.run(':', { seconds: DISCOVERY_SECONDS, signal });
    if (failure !== undefined) {
      throw new Error(
        `sudo -n sh failed on ${site.host}: ${noise.at(-1) ?? failure} ` +
          'Allow it without a password, or collect without sudo.',
      );
    }
  }
  return schedulerHost ? { ...site, schedulerHost } : site;
}

function failoverOf({ primary, secondary }: Facts, serverStatus: string): Site['failover'] {
  if (!primary || !secondary) return undefined;
  const answering =
    /^ +server_host = (\S+)/m.exec(serverStatus) ?? /^Server: (\S+)/.exec(serverStatus);
  const active = [primary, secondary].find((each) => isSameHost(each, answering?.[1] ?? ''));
  return { primary, secondary, active };
}

function logsOf(site: Omit<Site, 'logs'>, mauiLog: string | undefined): LogPlace[] {
  const daily = (kind: LogPlace['kind'], folder: string): LogPlace => ({
    kind,
    host: site.server,
    path: `${site.home}/${folder}`,
    daily: true,
  });
  const logs = [daily('server', 'server_logs'), daily('accounting', 'server_priv/accounting')];
  if (site.scheduler && mauiLog) {
    logs.push({ kind: site.scheduler, host: site.schedulerHost, path: mauiLog, daily: false });
  } else logs.push(daily('scheduler', 'sched_logs'));
  if (site.dialect === 'pbs') logs.push(daily('comm', 'comm_logs'));
  return [...logs, { kind: 'mom', path: `${site.momHome}/mom_logs`, daily: true }];
}

function words(text = ''): string[] {
  return text.split(' ').filter(Boolean);
}

export function isSameHost(a: string, b: string): boolean {
  return shortHost(a) === shortHost(b);
}
