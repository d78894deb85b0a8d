import { bareJobId } from '../job-id';

/** A message may hold commas and `=`, so only these names start a new item. */
const KEYS =
  'opsys|arch|uname|sessions|nsessions|nusers|idletime|totmem|availmem|physmem|ncpus|loadave|' +
  'message|gres|netload|size|state|jobs|varattr|rectime|macaddr|cpuclock|version|energy_used';
const ITEM = new RegExp(`(?:^|,)(${KEYS})=`);

/** The `status` attribute of a Torque node: its MoM's last report. */
export function parseNodeStatus(status: string): Map<string, string> {
  // Newer MoMs add each job's usage in parentheses, under names that are also items' names.
  const parts = status.replace(/\((?:cput|energy_used|mem|vmem)=[^()]*\)/g, '').split(ITEM);
  const items = new Map<string, string>();
  for (let index = 1; index < parts.length; index += 2) {
    items.set(parts[index] ?? '', (parts[index + 1] ?? '').trim());
  }
  return items;
}

export function statusJobs(jobs: string): string[] {
  return jobs.split(/\s+/).flatMap((id) => bareJobId(id) ?? []);
}
