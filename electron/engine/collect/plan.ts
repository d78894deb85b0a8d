import type { CollectOptions, PlanStage, Site } from '@shared/api/collect';
import { namedIn, serviceHosts } from './collect';
import { hasScheduler } from './look';
import { hostSet } from './node-range';
import * as steps from './steps';

/** How the runtime's own steps are put to the admin. The rest are commands as they stand. */
const WORDING: Record<string, (words: string, megabytes: string, hours: number) => string> = {
  copy: (words) => `read ${words}`,
  copy_folder: (words) => `read ${words}/*`,
  copy_log: (words, most) => `read ${words}  (the last ${most} MB)`,
  copy_syslog: (words, most) => `read ${words}  (batch and kernel lines in the last ${most} MB)`,
  copy_days: (words, most, hours) =>
    `read ${words}/  (days in the last ${hours} h, ${most} MB each)`,
  copy_window: (words, most, hours) => `read ${words}/  (the last ${hours} h, ${most} MB a day)`,
  list_cgroups: (words) => `ls -l ${words}/…  (the folders of jobs)`,
};

/** The commands that a collection would run here, in order. */
export function planOf(site: Site, options: CollectOptions, logPaths: string[]): PlanStage[] {
  const { nodes, jobs } = namedIn(options);
  const ofScheduler = (list: steps.Step[]): steps.Step[] => (hasScheduler(site) ? list : []);
  const stage = (title: string, where: string, ...lists: steps.Step[][]): PlanStage => ({
    title,
    where,
    commands: lists.flat().flatMap((step) => describe(step, site, options)),
  });
  const siteLogs = logPaths.map((words) => ({ call: 'copy_log 8', words }));
  const alsoNamed = nodes.length > 0 ? `${hostSet(nodes).ranges}, ` : '';

  return [
    stage('Size up the server', site.host, steps.CLOCK, steps.SERVER_STATUS),
    stage(
      'List nodes and jobs, twice if they disagree',
      site.host,
      steps.LISTINGS,
      ofScheduler(steps.SCHEDULER_LISTINGS),
      steps.JOBS_BY_ID,
    ),
    stage(
      'Read settings',
      site.host,
      steps.SETTINGS,
      ofScheduler(steps.SCHEDULER_DETAILS),
      options.history ? steps.HISTORY : [],
      jobs.length > 0 ? steps.TRACE_JOB : [],
    ),
    stage('Read logs', serviceHosts(site).join(', '), steps.SERVICE_HOST, siteLogs),
    stage(
      `Visit nodes, with ${options.fanOut ?? site.fanOut}`,
      `${alsoNamed}suspects, idle nodes that waiting jobs fit, a healthy peer`,
      steps.NODE,
      siteLogs,
    ),
    stage(
      'Ask about suspects',
      site.host,
      ofScheduler([...steps.CHECK_NODE, ...steps.CHECK_JOB]),
      steps.MOM_PROBE,
    ),
  ];
}

function describe(step: steps.Step, site: Site, { hours }: CollectOptions): string[] {
  if (step.only && step.only !== site.dialect && step.only !== site.scheduler) return [];
  const values: Record<string, string | undefined> = {
    home: site.home,
    mom_home: site.momHome,
    conf: site.conf,
    prefix: site.prefix,
    maui_conf: site.scheduler && `${site.scheduler}.cfg`,
    maui_log: site.logs.find(({ daily }) => !daily)?.path,
    listing: '-tf  (a shorter form if there are many jobs)',
    '@': 'JOB...  (those that only the nodes list)',
    '((hours / 24 + 1))': String(Math.floor(hours / 24) + 1),
    node: 'NODE',
    job: 'JOB',
  };
  const words = step.words
    .replaceAll('"', '')
    .replace(/\$(\w+|@|\(\(.*\)\))/g, (_, name: string) => values[name] ?? '');
  const [call = '', megabytes = ''] = step.call.split(' ');
  return words === '' ? [] : [WORDING[call]?.(words, megabytes, hours) ?? words];
}
