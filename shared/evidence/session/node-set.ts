const NAME = String.raw`[A-Za-z][\w.-]*(?:\[[\d,-]+\][\w.-]*)*`;

/** `node[01-04,07],gpu1`, as clush and dshbak name the hosts that gave one answer. */
export const NODE_SET = `${NAME}(?:,${NAME})*`;

function* numbersIn(ranges: string): Generator<string> {
  for (const range of ranges.split(',')) {
    const [first = '', last = first] = range.split('-').map((number) => number.slice(0, 9));
    for (let number = Number(first); number <= Number(last); number++) {
      yield String(number).padStart(first.length, '0');
    }
  }
}

function* expandName(name: string): Generator<string> {
  const parts = /^([^[]*)\[([^\]]*)\](.*)$/.exec(name);
  if (!parts) {
    yield name;
    return;
  }
  const [, before = '', ranges = '', after = ''] = parts;
  for (const number of numbersIn(ranges)) yield* expandName(before + number + after);
}

/** The hosts of a node set, or undefined if there are more than `limit`. */
export function expandNodeSet(nodeSet: string, limit: number): string[] | undefined {
  const hosts: string[] = [];
  for (const [name] of nodeSet.matchAll(new RegExp(NAME, 'g'))) {
    for (const host of expandName(name)) {
      if (hosts.push(host) > limit) return undefined;
    }
  }
  return hosts;
}
