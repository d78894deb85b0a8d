import { createHash, createHmac, randomBytes } from 'node:crypto';
import { appendFile, mkdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Hop } from './hop';

export interface KnownKey {
  marker?: string;
  type: string;
  key: Buffer;
  /** As `file:line`. */
  place: string;
}

interface Entry extends KnownKey {
  hosts: string;
}

const ENTRY = /^\s*(?:@(\S+)\s+)?([^#\s]\S*)\s+(\S+)\s+(\S+)/;

export function fingerprintOf(key: Buffer): string {
  return `SHA256:${createHash('sha256').update(key).digest('base64').replace(/=+$/, '')}`;
}

/** A key on the wire starts with its type, after that name's length. */
export function typeOfKey(key: Buffer): string {
  return key.toString('latin1', 4, 4 + key.readUInt32BE(0));
}

function hashName(name: string, salt: Buffer): string {
  return `|1|${salt.toString('base64')}|${createHmac('sha1', salt).update(name).digest('base64')}`;
}

/** ssh's patterns have `*` and `?` only: brackets stand for themselves. */
export function matchesPattern(name: string, pattern: string): boolean {
  const escaped = pattern.replace(/[^\w*?]/g, '\\$&');
  return new RegExp(`^${escaped.replace(/\*+/g, '.*').replaceAll('?', '.')}$`, 'i').test(name);
}

function namesHost(hosts: string, name: string): boolean {
  if (hosts.startsWith('|1|')) {
    return hosts === hashName(name, Buffer.from(hosts.split('|')[2] ?? '', 'base64'));
  }
  const matching = hosts.split(',').filter((host) => matchesPattern(name, host.replace(/^!/, '')));
  return matching.length > 0 && !matching.some((host) => host.startsWith('!'));
}

async function readIfPresent(file: string): Promise<string> {
  try {
    return await readFile(file, 'utf8');
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) return '';
    throw error;
  }
}

async function readEntries(file: string): Promise<Entry[]> {
  return (await readIfPresent(file)).split('\n').flatMap((line, index) => {
    const [, marker, hosts, type, key] = ENTRY.exec(line) ?? [];
    if (!hosts || !type || !key) return [];
    return { marker, hosts, type, key: Buffer.from(key, 'base64'), place: `${file}:${index + 1}` };
  });
}

/** The name under which ssh files this host's key. */
function knownName(hop: Hop): string {
  const name = hop.port === 22 ? hop.host : `[${hop.host}]:${hop.port}`;
  return (hop.setting('hostkeyalias') ?? name).toLowerCase();
}

/** What the user's and the system's known_hosts files hold under a name. */
export async function knownKeys(hop: Hop, name = knownName(hop)): Promise<KnownKey[]> {
  const files = [...hop.files('userknownhostsfile'), ...hop.files('globalknownhostsfile')];
  const entries = await Promise.all(files.map(readEntries));
  return entries.flat().filter(({ hosts }) => namesHost(hosts, name));
}

export async function rememberKey(hop: Hop, key: Buffer): Promise<void> {
  const [file] = hop.files('userknownhostsfile');
  if (!file) return;
  const name = knownName(hop);
  const hosts = hop.isOn('hashknownhosts') ? hashName(name, randomBytes(20)) : name;
  const lineBreak = /[^\n]$/.test(await readIfPresent(file)) ? '\n' : '';
  await mkdir(path.dirname(file), { recursive: true, mode: 0o700 });
  await appendFile(file, `${lineBreak}${hosts} ${typeOfKey(key)} ${key.toString('base64')}\n`);
}
