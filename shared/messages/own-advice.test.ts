import { describe, expect, it } from 'vitest';
import { MESSAGES } from './catalogue';
import { dialectOfMessage } from './explain';
import { ownAdvice } from './own-advice';

const CAUSES = [
  'Check `$pbsserver`, `server_name` or `PBS_SERVER`.',
  'It is down. `trqauthd` is too.',
];

describe("a scheduler's own advice", () => {
  it.each([
    [{}, '', CAUSES],
    [{ dialect: 'pbs' }, '', ['Check `PBS_SERVER`.', 'It is down.']],
    [{ dialect: 'pbs' }, 'trqauthd', ['Check `PBS_SERVER`.', CAUSES[1]]],
    [
      { dialect: 'torque' },
      'torque-2.4.1',
      ['Check `$pbsserver` or `server_name`.', 'It is down.'],
    ],
  ])('for %j beside %j', (software, text, own) => {
    expect(ownAdvice(CAUSES, software, text)).toEqual(own);
  });

  it.each(['pbs', 'torque'])('leaves each message of %s a cause', (dialect) => {
    const emptied = Object.values(MESSAGES)
      .filter((each) => each.causes?.length && (dialectOfMessage(each) ?? dialect) === dialect)
      .filter(({ causes, meaning }) => ownAdvice(causes, { dialect }, meaning).length === 0);
    expect(emptied).toEqual([]);
  });
});
