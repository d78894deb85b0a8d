import { createContext, runInContext } from 'node:vm';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Output, Source } from '@shared/evidence/output';
import { splitSession } from '@shared/evidence/split-session';
import { parseLogLine } from '@shared/formats/logs/parse-line';
import { sniffLog } from '@shared/formats/logs/sniff';
import { readOutput } from '@shared/formats/read-output';
import { asSession, DAMAGES } from '../support/damage';
import { mutated, pumped } from '../support/mutations';

const SEED = 20_261_225;

/** Linear work on this much text takes a fraction of a second, and quadratic work minutes. */
const PUMPED_LENGTH = 400_000;
const HANG_MS = 30_000;

const split = (text: string) => splitSession(new Source('sample', text), {}).outputs;

/** The start of each kind of output, after its prompt. */
function samplesOf(fixture: string): string[] {
  const byKind = new Map<string, string>();
  for (const { provenance, text } of split(asSession(`e2e/fixtures/${fixture}`))) {
    const { command = '' } = provenance;
    if (text) byKind.set(command.replace(/\d/g, ''), `$ ${command}\n${text.slice(0, 2000)}`);
  }
  return [...byKind.values()];
}

const OUTPUTS = ['healthy', 't25-healthy'].flatMap(samplesOf);
const LOGS = OUTPUTS.filter((sample) => /^\d\d\/\d\d/m.test(sample));
const PASTES = OUTPUTS.map((sample, index) => {
  const damages = Object.values(DAMAGES);
  return damages[index % damages.length]!(sample.replace('$', '[root@h1 ~]#'));
});

function splitAndProve(text: string): void {
  const lineCount = text.split(text.includes('\n') ? '\n' : '\r').length;
  for (const output of split(text).slice(0, 100)) {
    const { line } = output.proofAt(Math.max(0, output.text.length - 1));
    expect(line ?? 1).toBeLessThanOrEqual(lineCount);
  }
}

/** Values are parsed when they are asked for, so it asks for them. */
function readEveryValue(text: string): void {
  const [prompt = '', command] = /^\$ (.{0,200})\n/.exec(text) ?? [];
  const output = new Output(new Source('sample', text.slice(prompt.length)), { command });
  for (const entry of readOutput(output).blocks.flatMap(({ entries }) => entries)) {
    for (const key of entry.fields.keys()) entry.proof(key);
  }
}

function readAsLog(text: string): void {
  sniffLog(text.slice(0, 65_536));
  for (const line of text.split('\n')) parseLogLine(line, 1_798_220_972);
}

describe.each([
  ['the session splitter', splitAndProve, PASTES],
  ['the format reader', readEveryValue, OUTPUTS],
  ['the log grammar', readAsLog, LOGS],
])('%s', (_, parse, samples) => {
  const context = createContext({ parse });
  // Only this can interrupt a regular expression that is backtracking.
  const survives = (text: string) =>
    void runInContext('parse(text)', Object.assign(context, { text }), { timeout: HANG_MS });

  it('survives text that was cut and changed @slow', () => {
    fc.assert(fc.property(mutated(samples), survives), { seed: SEED, numRuns: 2000 });
  });

  it('stays linear on long repeats @slow', () => {
    const options = { seed: SEED, numRuns: 80, endOnFailure: true };
    fc.assert(fc.property(pumped(samples, PUMPED_LENGTH), survives), options);
  });
});
