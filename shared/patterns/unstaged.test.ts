import { describe, expect, it } from 'vitest';
import { job, pbsNode, session, torqueNode, withFiles } from '../../e2e/support/evidence-text';
import { CATALOGUE } from './catalogue';

// These patterns have no capture, so each is shown a fault and that fault's look-alike.

const lines = (count, line) =>
  Array.from({ length: count }, (_, index) => `${line(index)}\n`).join('');
const clock = (seconds) => new Date((10 * 3600 + seconds) * 1000).toISOString().slice(11, 19);
const logged = (daemon, text, seconds = 0) =>
  `03/02/2026 ${clock(seconds)};0080;${daemon};Svr;x;${text}\n`;
const kernel = (host, text, seconds = 0) => `Mar  2 ${clock(seconds)} ${host} kernel: ${text}\n`;

function ended(id, user, host, status, took) {
  return `03/02/2026 ${clock(id)};E;${id}.head;user=${user} start=1000 exec_host=${host}/0 end=${1000 + took} Exit_status=${status} run_count=1`;
}

const GOOD_JOBS = lines(30, (n) => ended(100 + n, `u${n % 3}`, `n${2 + (n % 4)}`, 0, 900));
const LOST = 'nfs: server home1 not responding, still trying';
const requests = (client) =>
  lines(900, (n) =>
    logged('Server@head', `Type 19 request received from ${client}, sock=9`, n / 10).trim(),
  );
const showq = (count) =>
  `IDLE JOBS------\nJOBNAME USERNAME STATE PROC WCLIMIT QUEUETIME\n${lines(count, (n) => `${n + 1} ana Idle 1 1:00:00 Mon Mar  2 09:00:00`)}`;
const qstat = (count) => lines(count, (n) => `${n + 1}.head run ana 0 Q main`);
const withGpus = (resources) => ({
  post: session(
    ['pbsnodes -av', pbsNode('n1', { 'resources_available.ngpus': 2 })],
    ['qstat -f', job('5', { schedselect: '1:ncpus=1:ngpus=1' })],
    ['cat sched_config', `round_robin: False all\nresources: "${resources}"\n`],
  ),
});

const CASES = {
  'hostname-resolution': {
    fault: { post: session(['pbsnodes -av', pbsNode('n1', { state: 'unresolvable' })]) },
    lookAlike: {
      post: session(['pbsnodes -av', pbsNode('n1')], ['n1: cat /etc/hosts', '127.0.1.1 n1\n']),
    },
  },
  'server-overloaded': {
    fault: { log: requests('ana@login') },
    lookAlike: { log: requests('Scheduler@head') },
  },
  'submit-rejected': {
    fault: { post: 'qsub: Job violates queue and/or server resource limits\n' },
    lookAlike: { post: 'qsub: Bad UID for job execution\n' },
  },
  'datastore-failed': {
    fault: { log: logged('Server@head', 'Panic shutdown of Server on database error.') },
    lookAlike: {
      log: logged('Server@head', 'Panic shutdown of Server on database error.'),
      nodes: pbsNode('n1'),
    },
  },
  'scheduler-job-table-full': {
    fault: {
      post: session(['pbsnodes', torqueNode('n1')], ['qstat', qstat(4200)], ['showq', showq(4096)]),
    },
    lookAlike: {
      post: session(['pbsnodes', torqueNode('n1')], ['qstat', qstat(41)], ['showq', showq(40)]),
    },
  },
  'sched-cycle-too-long': {
    fault: {
      log: lines(3, (n) =>
        logged(
          'pbs_sched',
          'Cycle duration of 1210 seconds has exceeded sched_cycle_length of 1200 seconds',
          n * 1210,
        ).trim(),
      ),
    },
    lookAlike: {
      log: logged(
        'pbs_sched',
        'Cycle duration of 9000 seconds has exceeded sched_cycle_length of 1200 seconds',
      ),
    },
  },
  'resource-not-scheduled': {
    fault: withGpus('ncpus, mem, host'),
    lookAlike: withGpus('ncpus, mem, ngpus'),
  },
  'shared-filesystem-hang': {
    fault: { 'n1/messages': kernel('n1', LOST), 'n2/messages': kernel('n2', LOST) },
    lookAlike: { 'n1/messages': kernel('n1', LOST) + kernel('n1', 'nfs: server home1 OK', 40) },
  },
  'black-hole-node': {
    fault: { accounting: GOOD_JOBS + lines(12, (n) => ended(200 + n, `u${n % 3}`, 'n1', 1, 3)) },
    lookAlike: {
      accounting: GOOD_JOBS + lines(60, (n) => ended(200 + n, 'broken', `n${1 + (n % 5)}`, 1, 3)),
    },
  },
  'node-out-of-memory': {
    fault: {
      'n1/messages': kernel('n1', 'Out of memory: Killed process 77 (solver) total-vm:9kB'),
    },
    lookAlike: {
      'n1/messages': kernel('n1', 'Memory cgroup out of memory: Killed process 77 (solver)'),
    },
  },
};

const alarms = (files) =>
  withFiles(files, async (analysis) => {
    expect(analysis.summary().recognisedCount).toBe(Object.keys(files).length);
    const { findings } = await analysis.diagnosis();
    return findings.filter(({ severity }) => severity !== 'info').map(({ pattern }) => pattern);
  });

describe.each(CATALOGUE.filter((pattern) => !pattern.seenOnRealCluster).map(({ id }) => id))(
  '%s',
  (id) => {
    it('is raised by its fault', async () => expect(await alarms(CASES[id].fault)).toContain(id));
    it('is not raised by its look-alike', async () =>
      expect(await alarms(CASES[id].lookAlike)).not.toContain(id));
  },
);
