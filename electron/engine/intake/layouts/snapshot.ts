import type { Provenance } from '@shared/evidence/output';
import { captureName, type Folder, type Layout, textOf } from './layout';

/** `--additional-hosts` puts one of these in the server's snapshot for each host. */
const OF_ANOTHER_HOST = /^(.*\/|)([^/]+)_snapshot(?:\.tgz)?\/(?:[^/]+\/)?$/;

const COMMANDS = new Map([
  ['server/qmgr_ps.out', "qmgr -c 'print server'"],
  ['server/qmgr_pq.out', "qmgr -c 'print queue @default'"],
  ['server/qmgr_pr.out', "qmgr -c 'print resource'"],
  ['node/qmgr_pn_default.out', "qmgr -c 'print node @default'"],
  ['scheduler/qmgr_lsched.out', "qmgr -c 'list sched'"],
  ['scheduler/qmgr_psched.out', "qmgr -c 'print sched'"],
  ['hook/qmgr_ph_default.out', "qmgr -c 'print hook @default'"],
  ['hook/qmgr_lpbshook.out', "qmgr -c 'list pbshook'"],
  ['system/process_info', 'ps aux | grep pbs'],
]);

/** The other names spell their command: `qstat_f_F_json.out` is `qstat -f -F json`. */
const SPELLED =
  /^\w+\/(qstat|pbsnodes|pbs_rstat|pbs_hostn|ps|df)(?:_([a-zBQS]+))?(?:_?F_?(json|dsv))?\.out$/;

function commandOf(name: string): string | undefined {
  const [, program, flags, format] = SPELLED.exec(name) ?? [];
  if (!program) return COMMANDS.get(name);
  return [program, flags && `-${flags}`, format && `-F ${format}`].filter(Boolean).join(' ');
}

function hostOf(folder: Folder): string | undefined {
  const settings = textOf(folder, 'pbs.conf');
  const isServer = /^PBS_START_SERVER=1/m.test(settings);
  return (
    / ([\w.-]+)\(run_cmd\)/.exec(textOf(folder, 'pbs_snapshot.log'))?.[1] ??
    (isServer ? /^PBS_SERVER=([\w.-]+)/m.exec(settings)?.[1] : undefined)
  );
}

/** What `pbs_snapshot` writes. With the snapshots of other hosts inside it, it is one capture. */
export const snapshot: Layout = {
  marker: /^(.*\/|)(?:pbs_snapshot\.log|server\/qstat_Bf\.out|system\/pbs_probe_v\.out|ctime)$/,

  describe(folder) {
    const [, outer = folder.prefix, host = hostOf(folder)] =
      OF_ANOTHER_HOST.exec(folder.prefix) ?? [];
    const capturedAt = Math.floor(Number(textOf(folder, 'ctime'))) || undefined;
    return [...folder.files].map(([name, found]) => {
      const command = commandOf(name);
      const ran: Provenance = command ? { command, stream: 'stdout' } : {};
      return { ...found, capture: captureName(outer), provenance: { host, capturedAt, ...ran } };
    });
  },
};
