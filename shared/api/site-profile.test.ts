import { expect, test } from 'vitest';
import { knownFaultsFor, newNodesOf, siteProfile } from './site-profile';

const profile = siteProfile.parse({
  knownFaults: [
    { pattern: 'node-offline', nodes: ['n1', 'n2'], ticket: 'RT-1', expires: '2030-06-30' },
    { pattern: 'node-offline', nodes: ['n3'], ticket: 'RT-2', expires: '2030-01-31' },
    { pattern: 'queue-stopped', nodes: [], ticket: 'RT-3', expires: '2030-06-30' },
  ],
});

test.each([
  ['node-offline', ['n1'], '2030-01-01', ['RT-1']],
  ['node-offline', ['n1', 'n2', 'n3'], '2030-01-31', ['RT-1', 'RT-2']],
  ['node-offline', ['n1', 'n3'], '2030-02-01', []],
  ['node-offline', ['n1', 'n4'], '2030-01-01', []],
  ['node-offline', [], '2030-01-01', []],
  ['node-down', ['n1'], '2030-01-01', []],
  ['queue-stopped', [], '2030-01-01', ['RT-3']],
])('%s on %j, on %s, is covered by %j', (pattern, nodes, today, tickets) => {
  const faults = knownFaultsFor({ pattern, nodes }, profile, today);
  expect(faults.map(({ ticket }) => ticket)).toEqual(tickets);
});

test.each([
  [['n1', 'n2', 'n4'], ['n4']],
  [['n4', 'n5'], []],
])('of the offline nodes %j, picks out %j from among known ones', (nodes, expected) => {
  expect(newNodesOf({ pattern: 'node-offline', nodes }, profile, '2030-01-01')).toEqual(expected);
});
