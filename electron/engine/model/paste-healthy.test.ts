import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { answerTo } from '../../../e2e/support/answer-to-paste';

const PBS = 'e2e/fixtures/healthy/head01';
const TORQUE = 'e2e/fixtures/t25-healthy/pbs01';

function collected(host: string, ...commands: string[]): [string, string][] {
  return commands.map((command) => {
    const file = `${host}/commands/${command.replace(/[^\w.-]/g, '_')}.txt`;
    return [command, readFileSync(file, 'utf8')];
  });
}

function service(name: string, state: string): string {
  return `● ${name}.service - ${name}\n   Loaded: loaded (/etc/systemd/system/${name}.service)\n   Active: ${state}\n`;
}

it.each([
  ...collected(PBS, 'pbsnodes -a', 'pbsnodes -aSj', 'qstat', 'qstat -q', "qmgr -c 'print server'"),
  ...collected(PBS, "qmgr -c 'list server'"),
  ...collected(TORQUE, 'pbsnodes -a', 'qstat', 'qstat -q', 'qstat -Bf', "qmgr -c 'print server'"),
  ['cat /etc/pbs.conf', readFileSync(`${PBS}/etc/pbs.conf`, 'utf8')],
  ['cat /etc/hosts', '127.0.0.1 localhost\n::1 localhost\n10.0.0.1 head01 pbs01\n'],
  ['ls -l /opt/pbs/sbin', '-rwsr-xr-x 1 root root 9 Jan  5 10:00 pbs_iff\n'],
  ['ls -l /var/spool/pbs', 'drwxrwxrwt 2 root root 9 Jan  5 10:00 undelivered\n'],
  ['systemctl status pbs', service('pbs', 'active (running)')],
  ['systemctl status pbs_sched', service('pbs_sched', 'inactive (dead)')],
])('nothing is said of a healthy paste of %s', async (command, output) => {
  const prompt = '[root@head01 ~]# ';
  expect(await answerTo(`${prompt}${command}\n${output}${prompt}`)).not.toMatch(/"id":/);
});
