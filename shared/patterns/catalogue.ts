import { phantomJobs } from './failures/phantom-jobs';
import type { Pattern } from './pattern';

/** Every known failure, the most frequent first. */
export const CATALOGUE: Pattern[] = [phantomJobs];

export function patternById(id: string): Pattern {
  const pattern = CATALOGUE.find((each) => each.id === id);
  if (!pattern) throw new Error(`There is no pattern named ${id}.`);
  return pattern;
}

export function schedulersOf({ dialect }: Pattern): string[] {
  const pbs = dialect === 'torque' ? [] : ['OpenPBS', 'PBS Professional'];
  return [...pbs, ...(dialect === 'pbs' ? [] : ['Torque with Maui or Moab'])];
}
