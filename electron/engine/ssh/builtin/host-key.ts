import type { ServerHostKeyAlgorithm } from 'ssh2';
import type { Question } from '@shared/api/ssh';
import { CAUSES } from '../causes';
import type { Hop } from '../hop';
import { fingerprintOf, type KnownKey, knownKeys, rememberKey, typeOfKey } from '../known-hosts';

/** Puts a question to the admin. Rejects if the login ends first. */
export type Ask = (question: Question) => Promise<string | undefined>;

const ALGORITHMS: ServerHostKeyAlgorithm[] = [
  'ssh-ed25519',
  'ecdsa-sha2-nistp256',
  'ecdsa-sha2-nistp384',
  'ecdsa-sha2-nistp521',
  'rsa-sha2-512',
  'rsa-sha2-256',
  'ssh-rsa',
];

/** A server has several keys. Asking first for a kind that we know avoids a false alarm. */
export function hostKeyAlgorithms(hop: Hop, known: KnownKey[]): ServerHostKeyAlgorithm[] {
  const allowed = hop.setting('hostkeyalgorithms')?.split(',') ?? ALGORITHMS;
  const types = new Set(known.filter(({ marker }) => !marker).map(({ type }) => type));
  const isKnown = (name: string): number => Number(types.has(name.replace(/^rsa-.*/, 'ssh-rsa')));
  return ALGORITHMS.filter((name) => allowed.includes(name)).sort(
    (a, b) => isKnown(b) - isKnown(a),
  );
}

async function mayTrust(hop: Hop, key: Buffer, ask: Ask): Promise<boolean> {
  const policy = hop.setting('stricthostkeychecking') ?? 'ask';
  if (['accept-new', 'false', 'no'].includes(policy)) return true;
  if (policy !== 'ask' || hop.isOn('batchmode')) throw new Error(CAUSES.unknownKey);
  const keyType = typeOfKey(key)
    .replace(/^ssh-|-sha2.*/g, '')
    .toUpperCase();
  const fingerprint = fingerprintOf(key);
  return (await ask({ kind: 'host-key', host: hop.label, keyType, fingerprint })) !== undefined;
}

/** Throws unless the key is known, or is new and accepted. */
export async function verifyHostKey(
  hop: Hop,
  key: Buffer,
  ask: Ask,
  tell: (message: string) => void,
): Promise<void> {
  const known = await knownKeys(hop);
  // As in ssh, an entry with no port vouches for the same key on another port.
  const onAnyPort = known.length > 0 || hop.setting('hostkeyalias') ? [] : knownKeys(hop, hop.host);
  const same = [...known, ...(await onAnyPort)].filter((entry) => entry.key.equals(key));
  if (same.some(({ marker }) => marker === 'revoked')) throw new Error(CAUSES.revokedKey);
  if (same.some(({ marker }) => !marker)) return;

  const others = known.filter(({ marker }) => !marker);
  const old = others.find(({ type }) => type === typeOfKey(key)) ?? others[0];
  if (old) throw new Error(CAUSES.changedKey(fingerprintOf(key), old.place));
  if (!(await mayTrust(hop, key, ask))) throw new Error(CAUSES.untrusted);
  await rememberKey(hop, key).catch((error: Error) =>
    tell(`The key of ${hop.label} could not be added to known_hosts: ${error.message}`),
  );
}
