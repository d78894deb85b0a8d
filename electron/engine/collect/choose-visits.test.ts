import { expect, test } from 'vitest';
import { chooseVisits } from './choose-visits';

const names = (from: number, to: number) =>
  Array.from({ length: to - from + 1 }, (_, at) => `n${from + at}`);
const hosts = names(1, 100).map((name, at) => ({
  name: `${name}.site`,
  states: [],
  suspicion: at < 50 ? 'It is down' : undefined,
  fitsWaitingJob: at >= 90,
}));

test('a rack that is down crowds out neither a rarer fault, idle nodes nor a peer', () => {
  const findings = [
    { title: 'Node down', nodes: names(1, 50) },
    { title: 'Phantom jobs', nodes: ['n60[1]', 'head01'] },
  ];
  const { visits, notVisited } = chooseVisits({ hosts, findings }, ['n70', 'login1']);
  const visited = (reason: RegExp) =>
    visits.filter((each) => reason.test(each.reason)).map(({ host }) => host);

  expect(visited(/Asked/)).toEqual(['n70.site', 'login1']);
  expect(visited(/Phantom/)).toEqual(['n60.site']);
  expect(visited(/down/)).toHaveLength(23);
  expect(visited(/Idle/)).toHaveLength(4);
  expect(visited(/peer/)).toEqual(['n51.site']);
  expect(notVisited).toHaveLength(27);
});
