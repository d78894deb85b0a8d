import { expect, it } from 'vitest';
import { bareJobId } from '../job-id';
import { parseNodeStatus } from '../torque/node-status';
import { parseExecHost, parseExecVnode, parseNodeJobs } from './placement';
import { parseNodesSpec, parseSelect } from './request';
import { parseSize } from './size';
import { parseDuration } from './time';

it.each([
  ['388GB', 406847488 * 1024],
  ['2w', 16],
  ['15G', 15 * 1024 ** 3],
  ['-32gb', -32 * 1024 ** 3],
  ['many', undefined],
])('reads the size %s', (text, bytes) => expect(parseSize(text)).toBe(bytes));

it.each([
  ['168:00:00', 604800],
  ['-1:02:03:04', -93784],
  ['2-00:00:01', 172801],
  ['05:30', 330],
  ['720days', 720 * 86400],
  ['INFINITY', Infinity],
  ['--', undefined],
])('reads the duration %s', (text, seconds) => expect(parseDuration(text)).toBe(seconds));

it.each([
  ['0.head01', '0'],
  ['7[].head01', '7[]'],
  ['7[3].a.b@a', '7[3]'],
  ['123-7.srv', '123[7]'],
  ['R4.head01', undefined],
])('drops the server from %s', (text, id) => expect(bareJobId(text)).toBe(id));

it.each([
  ['12.srv/0, 12.srv/1, 13[2].srv/2', { 12: 2, '13[2]': 1 }],
  ['0/12.srv, 1/12.srv, 2/13.srv', { 12: 2, 13: 1 }],
  ['0-3,8/12.srv,4-7/13.srv', { 12: 5, 13: 4 }],
  ['12,13,12', { 12: 2, 13: 1 }],
])("counts the slots of each job in a node's %s", (text, slots) => {
  expect(Object.fromEntries(parseNodeJobs(text))).toEqual(slots);
});

it('reads where a job runs, in both dialects', () => {
  expect(parseExecVnode('(a:ncpus=4)+(b[0]:ncpus=2:mem=1kb+b[1]:ncpus=2)')).toEqual([
    { node: 'a', amounts: { ncpus: 4 } },
    { node: 'b[0]', amounts: { ncpus: 2, mem: 1024 } },
    { node: 'b[1]', amounts: { ncpus: 2 } },
  ]);
  expect(parseExecHost('a/0*16+b/0-3,8+a/1')).toEqual([
    { node: 'a', amounts: { ncpus: 17 } },
    { node: 'b', amounts: { ncpus: 5 } },
  ]);
});

it('reads a request, in both dialects', () => {
  expect(parseSelect('2:ncpus=4+mem=1gb').map(({ count }) => count)).toEqual([2, 1]);
  expect(parseNodesSpec('2:ppn=8:gpus=1:shared:ib+n7', (name) => name === 'n7')).toEqual([
    { count: 2, resources: { ncpus: '8', ngpus: '1' }, properties: ['ib'] },
    { count: 1, resources: { ncpus: '1', host: 'n7' }, properties: [] },
  ]);
});

it("keeps the commas of a message in a MoM's status, and drops each job's usage", () => {
  const status = parseNodeStatus(
    'message=ERROR full,free=2MB,jobs=1.s(cput=3,mem=4kb) 2.s,rectime=9',
  );
  expect(Object.fromEntries(status)).toEqual({
    message: 'ERROR full,free=2MB',
    jobs: '1.s 2.s',
    rectime: '9',
  });
});
