import { describe, expect, it } from 'vitest';
import { jobPattern, likenessPattern, nodePattern } from './mentions';

const mentions = (job: string, text: string) => new RegExp(jobPattern([job])).test(text);

describe('jobPattern', () => {
  it.each([
    ';Job;12.head01;Started',
    ';E;12.head01;user=a',
    ';Job;12[].head01;x',
    ';Job;12[3].head01;x',
    'spool/12-3.pbs01.OU',
    'depend=afterok:12.head01',
    'jobid/12.head01/',
    'pbspro-12.head01.slice',
    '/var/tmp/pbs.12.head01',
    'MJobStart(12)',
    "INFO:     job '       12' completed",
    'tasks found for job 12:0',
    'cannot start job 12.',
  ])('finds job 12 in %s', (text) => expect(mentions('12', text)).toBe(true));

  it.each([
    ';Job;112.head01;x',
    ';Job;120.head01;x',
    ';Job;7[12].head01;x',
    'spool/7-12.pbs01.OU',
    '12/25/2026 12:12:12;0100;pbs_mom;Req;;Type 12 request, sock=12',
    '18:47:13.438;12;PBS_Server.12;Svr;x;y',
    'from root@10.20.12.10:15001',
    'on compute-0-12.local and node12.example.org',
    ';Resv;R12.head01;confirmed',
    'ncpus=12 load 12.5',
  ])('does not find it in %s', (text) => expect(mentions('12', text)).toBe(false));

  it('keeps a subjob apart from its siblings', () => {
    const found = ['12[3].h', '12-3.h', '12[30].h', '12[4].h'].map((id) =>
      mentions('12[3]', `;Job;${id};`),
    );
    expect(found).toEqual([true, true, false, false]);
  });
});

it('finds a node by its short name, whole', () => {
  const pattern = new RegExp(nodePattern('node1.example.org'), 'i');
  const found = ['(node1:ncpus=1)', 'Node1[0]', 'root@node1.x', 'node10', 'gpu-node1'].map((text) =>
    pattern.test(text),
  );
  expect(found).toEqual([true, true, true, false, false]);
});

it('takes messages that differ in numbers and addresses for alike', () => {
  const like = new RegExp(likenessPattern('Type 0 request received from alice@head01, sock=18'));
  expect(like.test(';Req;;Type 95 request received from Scheduler@head02, sock=3')).toBe(true);
  expect(like.test(';Req;;Type 95 request refused')).toBe(false);
});
