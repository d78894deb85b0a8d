import { bareJobId } from '../job-id';
import { parseAmount } from './size';

/** What a job or reservation holds on one node. */
export interface Share {
  node: string;
  amounts: Record<string, number>;
}

/** `(n1:ncpus=4:mem=8gb)+(n2[0]:ncpus=2+n2[1]:ncpus=2)`, one share for each vnode named. */
export function parseExecVnode(text: string): Share[] {
  return text.split('+').map((part) => {
    const [node = '', ...pairs] = part.replace(/[()]/g, '').split(':');
    const amounts: Record<string, number> = {};
    for (const pair of pairs) {
      const [resource = '', value] = pair.split('=');
      const amount = parseAmount(value);
      if (amount !== undefined) amounts[resource] = amount;
    }
    return { node, amounts };
  });
}

/** How many slots `0-3,8` names. */
function countSlots(ranges: string): number {
  return ranges.split(',').reduce((count, range) => {
    const [first = 0, last = first] = range.split('-').map(Number);
    return count + (last - first + 1 || 1);
  }, 0);
}

/** PBS's `n1/0*16+n2/1`, and Torque's `n1/0+n1/1` or `n1/0-3,8`. */
export function parseExecHost(text: string): Share[] {
  const cpus = new Map<string, number>();
  for (const part of text.split('+')) {
    const [node = '', slots = '0', times] = part.split(/[/*]/);
    const count = times === undefined ? countSlots(slots) : Number(times);
    if (node) cpus.set(node, (cpus.get(node) ?? 0) + count);
  }
  return [...cpus].map(([node, ncpus]) => ({ node, amounts: { ncpus } }));
}

/**
 * A node's `jobs`, as slots by job: PBS's `12.srv/0, 12.srv/1`, Torque's `0/12.srv, 1/12.srv`
 * or `0-3,8/12.srv`, or bare ids.
 */
export function parseNodeJobs(text: string): Map<string, number> {
  const slots = new Map<string, number>();
  const slotsComeFirst = /^[\d,-]+\//.test(text) && /\/\d+(\[\d+\]|-\d+)?\./.test(text);
  // Items are counted as written first: a job has one for each CPU, and reading an id costs more.
  const written = new Map<string, number>();
  let pending = 0;
  for (const item of text.split(',')) {
    const slash = item.indexOf('/');
    const first = slash === -1 ? item : item.slice(0, slash);
    if (slotsComeFirst) pending += countSlots(first);
    if (slotsComeFirst && slash === -1) continue;
    const id = slotsComeFirst ? item.slice(slash + 1) : first;
    written.set(id, (written.get(id) ?? 0) + (pending || 1));
    pending = 0;
  }
  for (const [text, count] of written) {
    const id = bareJobId(text.trim());
    if (id) slots.set(id, (slots.get(id) ?? 0) + count);
  }
  return slots;
}
