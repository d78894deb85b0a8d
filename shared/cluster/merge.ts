import type { Block, Entry, EntryKind } from '../formats/entry';
import { nodeKey } from './node';

export type Entries = [Entry, ...Entry[]];

/** Where outputs differ in worth, the earlier of these is the better. */
const PREFERRED = ['pbsnodes', 'qstat -f', 'checknode', 'checkjob', 'qstat -Bf', 'qstat -Qf'];

/** Whole records first. Text has the slots and local times that JSON and XML lack. */
function rank(block: Block): number {
  return (block.whole ? 0 : 2) + (PREFERRED.includes(block.format) ? 0 : 1);
}

/** Gathers what all outputs say of each thing, the best first. They are merged, never added up. */
export function gather(
  blocks: Block[],
  kind: EntryKind,
  keyOf: (name: string) => string | undefined = (name) => name,
): Map<string, Entries> {
  const gathered = new Map<string, Entries>();
  for (const block of [...blocks].sort((a, b) => rank(a) - rank(b))) {
    for (const entry of block.entries) {
      const key = entry.kind === kind ? keyOf(entry.name) : undefined;
      if (key === undefined) continue;
      const entries = gathered.get(key);
      if (entries) entries.push(entry);
      else gathered.set(key, [entry]);
    }
  }
  return gathered;
}

function hostOf(entry: Entry): string {
  return nodeKey(entry.get('resources_available.host') ?? entry.name.replace(/\[.*/, ''));
}

/** A table cuts long names. Such a row is of use only if no listing has the names in full. */
function dropCutNames(nodes: Map<string, Entries>): void {
  if (![...nodes.values()].some(([entry]) => entry.block.whole)) return;
  const names = [...nodes.keys()];
  for (const [key, [entry]] of nodes) {
    if (!entry.block.format.startsWith('pbsnodes -S')) continue;
    const stem = key.replace(/\*$/, '');
    if (stem !== key || names.some((name) => name !== key && name.startsWith(key))) {
      nodes.delete(key);
    }
  }
}

/**
 * Without `-v`, pbsnodes adds up a host's vnodes under the name of the first. Where another output
 * has the vnodes themselves, that sum is dropped.
 */
export function gatherNodes(blocks: Block[]): Map<string, Entries> {
  const nodes = gather(blocks, 'node', nodeKey);
  const listingVnodesOf = new Map<string, Set<Block>>();
  for (const [key, entries] of nodes) {
    const host = hostOf(entries[0]);
    if (host === key) continue;
    const listings = listingVnodesOf.get(host) ?? new Set();
    for (const entry of entries) listings.add(entry.block);
    listingVnodesOf.set(host, listings);
  }
  for (const [host, listings] of listingVnodesOf) {
    const [first, ...rest] = nodes.get(host)?.filter(({ block }) => listings.has(block)) ?? [];
    if (first) nodes.set(host, [first, ...rest]);
  }
  dropCutNames(nodes);
  return nodes;
}
