import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';

export const USER = 'admin';
export const PASSWORD = 'correct horse';
export const CODE = '492817';

/** `openssl passwd -6 -salt qtriage` of PASSWORD. */
const PASSWORD_HASH =
  '$6$qtriage$ou8Cc4Wu9JtICPHPK4yrC8NbCsqIErd1CbdPfVmC15m9hYbrjHB1CQQCX.nXnXaeWDq2fJl4nYKf3EF8MKnjc0';

function library(name: string, debianPackage: string): string {
  const folders = ['/usr/lib64', ...readdirSync('/usr/lib').map((entry) => `/usr/lib/${entry}`)];
  const file = folders.map((folder) => path.join(folder, name)).find(existsSync);
  if (!file) throw new Error(`The SSH tests need ${name}: install ${debianPackage}.`);
  return file;
}

/** sshd that knows itself to be root wants /run/sshd, and writes to the machine's wtmp. */
function ordinaryUser(): { uid: number; gid: number; env: Record<string, string> } {
  if (process.getuid!() !== 0) return { uid: process.getuid!(), gid: process.getgid!(), env: {} };
  const id = Number(execFileSync('id', ['-u', 'nobody'], { encoding: 'utf8' }));
  const ids = ['RUID', 'EUID', 'SUID', 'RGID', 'EGID', 'SGID'];
  const env = Object.fromEntries(ids.map((name) => [`UID_WRAPPER_INITIAL_${name}`, String(id)]));
  return { uid: id, gid: id, env: { ...env, UID_WRAPPER: '1' } };
}

/**
 * The environment in which sshd sees one account, USER, that the machine does not have.
 * Its commands run as whoever runs the tests.
 */
export function accountEnv(folder: string, home: string, shell: string): Record<string, string> {
  const { uid, gid, env } = ordinaryUser();
  const passwd = path.join(folder, 'passwd');
  const group = path.join(folder, 'group');
  writeFileSync(passwd, `${USER}:${PASSWORD_HASH}:${uid}:${gid}::${home}:${shell}\n`);
  writeFileSync(group, `${USER}:x:${gid}:\n`);

  const preload = [library('libnss_wrapper.so', 'libnss-wrapper')];
  if (env.UID_WRAPPER) preload.unshift(library('libuid_wrapper.so', 'libuid-wrapper'));
  return {
    ...env,
    LD_PRELOAD: preload.join(':'),
    NSS_WRAPPER_PASSWD: passwd,
    NSS_WRAPPER_GROUP: group,
  };
}

/** Adds a private PAM stack, which asks for CODE. */
export function withSecondFactor(
  folder: string,
  env: Record<string, string>,
): Record<string, string> {
  const services = path.join(folder, 'pam.d');
  const codes = path.join(folder, 'codes');
  const matrix = library('pam_wrapper/pam_matrix.so', 'libpam-wrapper');
  const stack = [
    `auth required ${matrix} passdb=${codes}`,
    'account required pam_permit.so',
    'session required pam_permit.so',
  ];
  mkdirSync(services);
  writeFileSync(codes, `${USER}:${CODE}:sshd\n`);
  writeFileSync(path.join(services, 'sshd'), `${stack.join('\n')}\n`);
  return {
    ...env,
    LD_PRELOAD: `${library('libpam_wrapper.so', 'libpam-wrapper')}:${env.LD_PRELOAD}`,
    PAM_WRAPPER: '1',
    PAM_WRAPPER_SERVICE_DIR: services,
  };
}

/** pam_wrapper copies the stack to /tmp/pam.?, and leaves it there when sshd is cut off. */
export function removePamCopies(folder: string): void {
  for (const name of readdirSync('/tmp').filter((entry) => entry.startsWith('pam.'))) {
    try {
      const isOurs = readFileSync(`/tmp/${name}/sshd`, 'utf8').includes(`passdb=${folder}/`);
      if (isOurs) rmSync(`/tmp/${name}`, { recursive: true });
    } catch {
      // It has gone, or is another user's.
    }
  }
}
