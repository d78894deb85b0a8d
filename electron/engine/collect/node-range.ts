import type { HostSet } from '@shared/api/collect';

/** More than any cluster has. It stops a slip such as `node[1-99999999]`. */
const MOST_HOSTS = 20_000;

/** `node[001-003,7],login1 rack[1-2]n[1-4]` as the names that it stands for. */
export function expandRanges(text: string): string[] {
  // Commas and spaces separate names only outside brackets.
  const patterns = text.split(/[\s,]+(?![^[]*\])/).filter(Boolean);
  return withinLimit([...new Set(patterns.flatMap(expandPattern))]);
}

function expandPattern(pattern: string): string[] {
  const match = /^([^[\]]*)\[([^[\]]*)\](.*)$/s.exec(pattern);
  if (!match) {
    if (/[[\]]/.test(pattern)) throw new Error(`The brackets in ${pattern} do not match.`);
    return [pattern];
  }
  const [, before = '', ranges = '', after = ''] = match;
  const numbers = ranges.split(',').flatMap((range) => expandNumbers(range.trim()));
  const endings = expandPattern(after);
  checkCount(numbers.length * endings.length);
  return numbers.flatMap((number) => endings.map((ending) => before + number + ending));
}

function expandNumbers(range: string): string[] {
  const [, first, last = first] = /^(\d+)(?:\s*-\s*(\d+))?$/.exec(range) ?? [];
  const count = Number(last) - Number(first) + 1;
  if (first === undefined || count < 1) {
    throw new Error(`[${range}] is not a range. Write it like node[001-128,130].`);
  }
  checkCount(count);
  return Array.from({ length: count }, (_, step) =>
    String(Number(first) + step).padStart(first.length, '0'),
  );
}

function checkCount(count: number): void {
  if (count > MOST_HOSTS) throw new Error(`That is more than ${MOST_HOSTS} nodes.`);
}

function withinLimit(hosts: string[]): string[] {
  checkCount(hosts.length);
  return hosts;
}

const byNumber = new Intl.Collator('en', { numeric: true });

/** Hosts in order, and folded into ranges on the last number before any domain. */
export function hostSet(names: Iterable<string>): HostSet {
  const hosts = [...new Set(names)].sort(byNumber.compare);
  const families = new Map<string, { before: string; after: string; numbers: string[] }>();
  for (const host of hosts) {
    const [, before = host, number = '', after = ''] =
      /^([^.]*?)(\d+)([^\d.]*(?:\..*)?)$/s.exec(host) ?? [];
    const key = number === '' ? host : `${before}[]${after}`;
    const family = families.get(key) ?? { before, after, numbers: [] };
    families.set(key, family);
    family.numbers.push(number);
  }
  const ranges = [...families.values()].map(({ before, after, numbers }) =>
    numbers.length === 1 ? before + numbers[0] + after : `${before}[${fold(numbers)}]${after}`,
  );
  return { hosts, ranges: ranges.join(',') };
}

function fold(numbers: string[]): string {
  const runs: { first: string; last: string }[] = [];
  for (const number of numbers) {
    const run = runs.at(-1);
    const next = run && String(Number(run.last) + 1).padStart(run.first.length, '0');
    if (run && next === number) run.last = number;
    else runs.push({ first: number, last: number });
  }
  return runs.map(({ first, last }) => (first === last ? first : `${first}-${last}`)).join(',');
}
