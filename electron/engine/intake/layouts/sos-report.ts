import { type Layout, textOf } from './layout';

const COMMANDS = new Map([
  ['sos_commands/process/ps_auxwww', 'ps auxwww'],
  ['sos_commands/process/ps_auxwwwm', 'ps auxwwwm'],
  ['sos_commands/filesys/df_-al', 'df -al'],
  ['sos_commands/filesys/df_-al_-x_autofs', 'df -al -x autofs'],
  ['sos_commands/cgroups/systemd-cgls', 'systemd-cgls'],
  ['sos_commands/date/date', 'date'],
  ['sos_commands/host/hostname', 'hostname'],
  ['sos_commands/general/hostname', 'hostname'],
]);

const COPIED =
  /^(?:etc\/(?:hosts|pbs\.conf)$|var\/log\/(?:messages|syslog|maui)[^/]*$|var\/spool\/(?:pbs|torque|maui)\/|sos_commands\/logs\/journalctl_--no-pager(?:_--boot)?$)/;

/** sos has no plugin for a scheduler. Its processes, disks, clock and syslog are what help. */
function isOfUse(name: string): boolean {
  return COMMANDS.has(name) || COPIED.test(name);
}

/** Saves copying tens of thousands of files, where the top folder still has its name. */
export function isUnusedPartOfSosReport(path: string): boolean {
  const name = /^(?:.*\/)?sosreport-[^/]+\/(.*[^/])$/.exec(path)?.[1];
  // A folder of that name may also just hold the report's archive.
  return name?.includes('/') === true && !isOfUse(name);
}

/** A report is of one host, and is read beside whatever was opened with it. */
export const sosReport: Layout = {
  marker: /^(.*\/|)sos_commands\//,

  describe(folder) {
    const printed = ['host', 'general'].map((of) => textOf(folder, `sos_commands/${of}/hostname`));
    const host =
      /^[\w.-]+/.exec(printed.join(''))?.[0] ??
      /sosreport-([^/]+?)-\d{4}-?\d\d-?\d\d[^/]*\/$/.exec(folder.prefix)?.[1];
    return [...folder.files]
      .filter(([name]) => isOfUse(name))
      .map(([name, found]) => {
        const command = COMMANDS.get(name);
        const stream = command ? 'stdout' : undefined;
        return { ...found, capture: '', provenance: { host, command, stream } };
      });
  },
};
