import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import type { TransportChoice } from '@shared/api/ssh';
import { agentSocket } from './agent';
import type { Hop } from './hop';
import { knownKeys } from './known-hosts';
import { hasRunningMaster } from './openssh/master';
import { hopsOf, type Route } from './route';

/** Keywords that only OpenSSH acts on, and what each stands for. */
const KEYWORDS = {
  certificatefile: 'a certificate',
  pkcs11provider: 'a smart card',
  hostbasedauthentication: 'host-based login',
  proxyusefdpass: 'ProxyUseFdpass',
  knownhostscommand: 'KnownHostsCommand',
  revokedhostkeys: 'RevokedHostKeys',
  verifyhostkeydns: 'host keys in DNS',
  setenv: 'SetEnv',
  bindinterface: 'BindInterface',
};

const PROBE_TIMEOUT_MS = 3000;

/** Undefined if the program fails or is not installed. */
async function outputOf(program: string, args: string[], env = {}): Promise<string | undefined> {
  const options = { env: { ...process.env, ...env }, timeout: PROBE_TIMEOUT_MS, windowsHide: true };
  return await promisify(execFile)(program, args, options).then(
    ({ stdout }) => stdout,
    () => undefined,
  );
}

/** The public keys that ssh would offer, one a line. */
async function publicKeys(hop: Hop): Promise<string> {
  const files = hop.files('identityfile').flatMap((file) => [`${file}.pub`, `${file}-cert.pub`]);
  const keys = await Promise.all(files.filter(existsSync).map((file) => readFile(file, 'utf8')));
  const socket = hop.isOn('identitiesonly') ? undefined : agentSocket(hop);
  const held = socket && (await outputOf('ssh-add', ['-L'], { SSH_AUTH_SOCK: socket }));
  return [...keys, held].join('\n');
}

/** Many distributions turn GSSAPI on for every host, so it counts only with a ticket in hand. */
async function usesKerberos(hop: Hop): Promise<boolean> {
  const isOn = hop.isOn('gssapiauthentication') || hop.isOn('gssapikeyexchange');
  return isOn && (await outputOf('klist', ['-s'])) !== undefined;
}

/** What this hop uses that ssh2 lacks. */
async function beyondSsh2(hop: Hop): Promise<string | undefined> {
  const keyword = Object.entries(KEYWORDS).find(([name]) => hop.isOn(name));
  if (keyword) return keyword[1];
  if (await hasRunningMaster(hop)) return 'a ControlMaster that is already logged in';
  if (await usesKerberos(hop)) return 'Kerberos';

  const keys = await publicKeys(hop);
  if (/^\S+-cert-v01@/m.test(keys)) return 'a certificate';
  if (/^sk-/m.test(keys)) return 'a hardware key';
  const isCertified = (await knownKeys(hop)).some(({ marker }) => marker === 'cert-authority');
  return isCertified ? 'a host certificate' : undefined;
}

export async function chooseTransport(route: Route): Promise<TransportChoice> {
  if (!route.ssh) return { transport: 'ssh2', reason: 'No ssh program is installed.' };
  for (const hop of hopsOf(route).reverse()) {
    const need = await beyondSsh2(hop);
    if (need) return { transport: 'openssh', reason: `${hop.alias} uses ${need}.` };
  }
  return { transport: 'ssh2', reason: 'Nothing in the configuration needs OpenSSH.' };
}
