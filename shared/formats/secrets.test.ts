import { expect, test } from 'vitest';
import { withoutEnvironments } from './secrets';

// The text forms are tested beside the collector's awk, which must agree with them.

test('JSON stays JSON', () => {
  const job = {
    Variable_List: { A: 'se"cr}et' },
    Submit_arguments: '-q a -v A=secret',
    queue: 'a',
  };
  for (const indent of [0, 4]) {
    expect(JSON.parse(withoutEnvironments(JSON.stringify({ job }, null, indent)))).toEqual({
      job: { Variable_List: {}, Submit_arguments: '-q a -v [left out]', queue: 'a' },
    });
  }
});

test("PBS's own JSON, with a tab after each colon, loses its variables", () => {
  const text =
    '\t"Variable_List":\t{\n\t\t"A":\t"sec"ret"\n\t},\n\t"Submit_arguments":\t"-v A=secret"';
  expect(withoutEnvironments(text)).toBe(
    '\t"Variable_List":\t{},\n\t"Submit_arguments":\t"-v [left out]"',
  );
});

test.each([
  [
    '<Job><Variable_List>PBS_O_HOME=/h,\nA=secret</Variable_List><submit_args>-v A=secret</submit_args></Job>',
    '<Job><Variable_List>[left out]</Variable_List><submit_args>-v [left out]</submit_args></Job>',
  ],
  [
    'Job Id: 1.h|Variable_List=PBS_O_HOME=/h,A=se\\|cret|queue=a',
    'Job Id: 1.h|Variable_List=[left out]|queue=a',
  ],
])('%s keeps its other attributes', (text, expected) => {
  expect(withoutEnvironments(text)).toBe(expected);
});
