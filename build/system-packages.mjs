import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { fail, run, say } from './setup.mjs';

/** Debian's packages, each with the programs of which any one shows that it is not needed. */
export const FOR_TESTS = {
  chromium: ['chromium', 'chromium-browser', 'google-chrome'],
  'openssh-server': ['sshd'],
  'openssh-client': ['ssh'],
  'libnss-wrapper': [],
  'libuid-wrapper': [],
  'libpam-wrapper': [],
  'krb5-kdc': ['krb5kdc'],
  'krb5-admin-server': ['kadmin.local'],
  'krb5-user': ['kinit'],
  tcsh: ['tcsh'],
  vim: ['vim'],
  procps: ['top'],
  clustershell: ['clush'],
  pdsh: ['pdsh'],
  shellcheck: ['shellcheck'],
  'poppler-utils': ['pdftotext'],
  'xz-utils': ['xz'],
  bzip2: ['bzip2'],
  zstd: ['zstd'],
  zip: ['zip'],
};

export const FOR_HEADLESS_ELECTRON = { xvfb: ['xvfb-run'], xauth: ['xauth'] };

export const FOR_BENCHMARKS = { jq: ['jq'], ripgrep: ['rg'], time: ['time'] };

function hasProgram(name) {
  const folders = [...(process.env.PATH ?? '').split(path.delimiter), '/usr/sbin', '/sbin'];
  return folders.some((folder) => existsSync(path.join(folder, name)));
}

function hasPackage(name) {
  const query = spawnSync('dpkg-query', ['--show', '--showformat=${Status}', name]);
  return String(query.stdout).includes('ok installed');
}

function aptGet(...args) {
  const command = ['env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq', ...args];
  if (process.getuid() === 0) return run(command[0], command.slice(1));
  // With no terminal, sudo must fail rather than wait for a password.
  return run('sudo', [...(process.stdin.isTTY ? [] : ['-n']), ...command]);
}

/** Installs those that are missing, or ends the run and names them. */
export function ensureSystemPackages(packages) {
  const missing = Object.entries(packages)
    .filter(([name, programs]) => !programs.some(hasProgram) && !hasPackage(name))
    .map(([name]) => name);
  if (missing.length === 0) return;

  if (hasProgram('apt-get')) {
    say(`installing system packages: ${missing.join(' ')}`);
    // One unreachable source fails the update, though the others may have all that is needed.
    aptGet('update');
    if (aptGet('install', '--yes', '--no-install-recommends', ...missing)) return;
  }
  fail(`install these packages (Debian's names) and run this again: ${missing.join(' ')}`);
}
