import { expect, test } from 'vitest';
import { outputOf } from './frames';
import { HeadNode } from './head-node';
import { localRemote } from './local-remote';

async function framesOf(...lines: string[]) {
  const visit = await new HeadNode(localRemote()).run(lines.join('\n'), { seconds: 30 });
  expect(visit.failure).toBeUndefined();
  return visit.frames.map((frame) => ({ ...frame, output: outputOf(frame).toString('latin1') }));
}

test.each([
  ['packed', ''],
  ['plain, on a host without gzip', 'encoding=plain pack=cat'],
])('output arrives byte for byte, %s', async (_, setting) => {
  const command = String.raw`sh -c 'printf "a\r\n\n\377 end"; echo oops >&2; exit 3'`;
  expect(await framesOf(setting, `run 20 ${command}`)).toMatchObject([
    { label: command, output: 'a\r\n\n\xff end', errors: 'oops', exit: 3 },
  ]);
});

test.each([
  ['with timeout(1)', ''],
  ['without it', 'have() { false; }'],
])('a command that will not die is left behind, %s', async (_, setting) => {
  const stuck = `sh -c 'trap "" TERM; echo half; sleep 15'`;
  expect(await framesOf(setting, `run 1 ${stuck}`, 'run 20 echo next')).toMatchObject([
    { exit: 124, output: '' },
    { exit: 0, output: 'next\n' },
  ]);
});
