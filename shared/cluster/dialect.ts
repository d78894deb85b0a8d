import type { Dialect } from '../formats/dialect';
import type { Block, Entry } from '../formats/entry';

const PBS_ATTRIBUTES = [
  'Mom',
  'pcpus',
  'exec_vnode',
  'schedselect',
  'Resource_List.select',
  'resv_enable',
  'project',
  'Exit_status',
];
const PBS_GROUPS = /^(default_chunk|max_run_res)\./;
const TORQUE_ATTRIBUTES = [
  'np',
  'Resource_List.nodes',
  'Resource_List.neednodes',
  'node_check_rate',
  'tcp_timeout',
  'fault_tolerant',
  'exit_status',
];

function dialectOfEntry(entry: Entry | undefined): Dialect | undefined {
  const keys = [...(entry?.fields.keys() ?? [])];
  if (keys.some((key) => PBS_ATTRIBUTES.includes(key) || PBS_GROUPS.test(key))) return 'pbs';
  return keys.some((key) => TORQUE_ATTRIBUTES.includes(key)) ? 'torque' : undefined;
}

/** The dialect that most outputs are in. A path or a command's name does not tell. */
export function dialectOf(blocks: Block[]): Dialect | undefined {
  // Admins who follow a guide for Torque write this file under PBS too.
  const printed = blocks.filter(({ format }) => format !== 'server_priv/nodes');
  const votes = printed.map((block) => block.dialect ?? dialectOfEntry(block.entries[0]));
  const lead =
    votes.filter((vote) => vote === 'pbs').length -
    votes.filter((vote) => vote === 'torque').length;
  if (lead === 0) return undefined;
  return lead > 0 ? 'pbs' : 'torque';
}
