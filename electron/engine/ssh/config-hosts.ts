import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { expandHome } from './hop';
import { matchesPattern } from './known-hosts';
import { isHostName } from './target';

const DIRECTIVE = /^[ \t]*(host|include)[ \t=]+([^#\r\n]*)/gim;
const WORD = /"([^"]*)"|(\S+)/g;

async function filesMatching(pattern: string): Promise<string[]> {
  if (!/[*?]/.test(pattern)) return [pattern];
  const files = [];
  for (const folder of await filesMatching(path.dirname(pattern))) {
    const names = await readdir(folder).catch(() => []);
    const matching = names.filter((name) => matchesPattern(name, path.basename(pattern)));
    files.push(...matching.sort().map((name) => path.join(folder, name)));
  }
  return files;
}

async function* hostsIn(file: string, seen: Set<string>): AsyncGenerator<string> {
  if (seen.has(file)) return;
  seen.add(file);
  // What is wrong with a file is for `ssh -G` to say, once a host is chosen.
  const text = await readFile(file, 'utf8').catch(() => '');
  for (const [, keyword = '', rest = ''] of text.matchAll(DIRECTIVE)) {
    const words = [...rest.matchAll(WORD)].map(([, quoted, bare]) => quoted ?? bare ?? '');
    if (keyword.toLowerCase() === 'host') {
      yield* words.filter(isHostName);
      continue;
    }
    for (const word of words) {
      const pattern = path.resolve(expandHome('~/.ssh'), expandHome(word));
      for (const included of await filesMatching(pattern)) yield* hostsIn(included, seen);
    }
  }
}

/** The names to offer: every `Host` that is not a pattern. `ssh -G` cannot list them. */
export async function configuredHosts(configFile = expandHome('~/.ssh/config')): Promise<string[]> {
  const hosts = new Set<string>();
  for await (const host of hostsIn(configFile, new Set())) hosts.add(host);
  return [...hosts];
}
