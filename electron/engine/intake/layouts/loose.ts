import type { EvidenceFile, FoundFile } from '../evidence-file';

const HOST_NAME = /^[a-z][a-z\d-]{0,62}(?:\.[a-z\d-]{1,63})*$/i;
const ARCHIVE_ENDING = /(?:\.(?:tar|t?gz|t?xz|t?bz2?|t?zst|zip))+$/i;
const NOT_A_HOST = new RegExp(
  '^(?:' +
    'var|etc|opt|usr|tmp|home|root|run|proc|sys|spool|pbs|pbspro|openpbs|torque|maui|moab|' +
    'accounting|server|sched|scheduler|mom|comm|system|hook|node|job|queue|host|reservation|' +
    'command|capture|evidence|config|conf|data|file|output|out|result|text|txt|json|xml|' +
    'old|new|before|after|good|bad|backup|archive|misc|other|attachment|download|debug|' +
    'qstat|pbsnodes|qmgr|tracejob|checkjob|checknode' +
    ')s?$|(?:^|-)(?:sys)?logs?(?:-|$)|^(?:case|ticket|incident|issue|snapshot|day)|(?:^|-)20\\d\\d',
  'i',
);

/** A folder or archive is often named after the host that its files came from. */
export function hostOfFolder(folder: string): string | undefined {
  const name = folder.replace(ARCHIVE_ENDING, '');
  return HOST_NAME.test(name) && !NOT_A_HOST.test(name) ? name : undefined;
}

/** Files with no known layout. Folders that hold them all are wrapping, and seldom a host. */
export function describeLoose(files: FoundFile[]): EvidenceFile[] {
  const folders = files.map(({ path }) => path.split('/').slice(0, -1));
  const first = folders[0] ?? [];
  const differs = first.findIndex((name, level) => folders.some((each) => each[level] !== name));
  const depth = differs === -1 ? first.length : differs;
  const wrapping = first.slice(0, depth).map(hostOfFolder);
  const commonHost = wrapping.reverse().find((host) => /\d/.test(host ?? ''));

  return files.map((found, index) => {
    const [top = '', below = ''] = folders[index]?.slice(depth) ?? [];
    // As in logs/node01/ and mom_logs/node01/.
    const numbered = /\d/.test(below) ? hostOfFolder(below) : undefined;
    const host = hostOfFolder(top) ?? numbered ?? commonHost;
    return { ...found, capture: '', provenance: { host } };
  });
}
