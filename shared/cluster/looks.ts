import type { Block } from '../formats/entry';
import type { Reading } from '../formats/read-output';
import { changesCluster } from './command-line';
import { coverageOf } from './coverage';

/** The outputs that describe the cluster at one time. */
export type Look = Reading[];

function listingsOf(reading: Reading): Block[] {
  return reading.blocks.filter((block) => block.lists === 'node' || block.lists === 'job');
}

/** Files of settings hold for every look of a capture. */
function isSettings(reading: Reading): boolean {
  return reading.blocks.some((block) => block.entries[0]?.kind === 'setting');
}

function identityOf({ output: { provenance } }: Reading): string | undefined {
  const { host, command, stream } = provenance;
  return command && stream !== 'stderr' ? `${host} ${command}` : undefined;
}

function changedSomething({ output, blocks }: Reading): boolean {
  const { command = '', exit = 0, stream } = output.provenance;
  const wasRefused = blocks.some((block) => block.entries[0]?.kind === 'message');
  return stream !== 'stderr' && exit === 0 && !wasRefused && changesCluster(command);
}

/** What an earlier look still has to say once a newer one has listed things again. */
function inherited(earlier: Look, newer: Look): Look {
  const repeated = new Set(newer.map(identityOf));
  const relisted = new Set(
    newer.flatMap(listingsOf).flatMap((block) => (coverageOf(block) === 'all' ? block.lists : [])),
  );
  return earlier.filter((reading) => {
    const identity = identityOf(reading);
    if (identity !== undefined && repeated.has(identity)) return false;
    return !listingsOf(reading).some(
      (block) => relisted.has(block.lists) && coverageOf(block) !== 'some',
    );
  });
}

interface Round {
  readings: Reading[];
  followsChange: boolean;
}

function splitIntoRounds(readings: Reading[]): Round[] {
  let round: Round = { readings: [], followsChange: true };
  const rounds = [round];
  let answers = new Map<string, Reading>();

  for (const reading of readings) {
    const identity = identityOf(reading);
    const before = identity === undefined ? undefined : answers.get(identity);
    const differs =
      before !== undefined &&
      before.output.text !== reading.output.text &&
      [before, reading].some((each) => listingsOf(each).length > 0);
    const isChange = changedSomething(reading);
    if (differs || isChange) {
      round = { readings: [], followsChange: isChange };
      rounds.push(round);
      answers = new Map();
    }
    if (identity !== undefined) answers.set(identity, reading);
    round.readings.push(reading);
  }
  return rounds;
}

/**
 * Splits one capture's outputs, in the order they were made, into looks. After a command that
 * changes the cluster, nothing seen before holds. After a listing that was repeated and differs,
 * the rest still does.
 */
export function splitIntoLooks(readings: Reading[]): Look[] {
  const settings = readings.filter(isSettings);
  const looks: Look[] = [];
  let earlier: Look = [];
  for (const round of splitIntoRounds(readings.filter((reading) => !isSettings(reading)))) {
    earlier = [
      ...round.readings,
      ...(round.followsChange ? [] : inherited(earlier, round.readings)),
    ];
    if (round.readings.some(({ blocks }) => blocks.length > 0)) looks.push(earlier);
  }
  return (looks.length > 0 ? looks : [[]]).map((look) => [...look, ...settings]);
}

/** Whether a look shows enough to be diagnosed in place of the one before it. */
export function isSubstantial(look: Look): boolean {
  return look.some(
    (reading) =>
      listingsOf(reading).length > 0 ||
      reading.blocks.some((block) => block.entries[0]?.name.startsWith('no-')),
  );
}
