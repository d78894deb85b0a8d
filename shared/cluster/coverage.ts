import type { Block } from '../formats/entry';
import { readCommandLine } from './command-line';

/**
 * How much of the cluster a listing covers. `unknown` is a whole file with no command line: it
 * looks complete, but may have been asked for by name.
 */
export type Coverage = 'all' | 'unknown' | 'some';

/** qstat's options that choose jobs: by user, running, idle, finished, arrays only. */
const JOB_FILTERS = /[uriHJe]/;

function fillsOutput(block: Block): boolean {
  const { text } = block.output;
  const isBlank = (from: number, to: number): boolean =>
    to - from < 100 && text.slice(from, to).trim() === '';
  return isBlank(0, block.start) && isBlank(block.end, text.length);
}

export function coverageOf(block: Block): Coverage {
  const { command, exit } = block.output.provenance;
  if (block.fragment || (exit ?? 0) !== 0) return 'some';

  const { program, flags, operands, piped } = readCommandLine(command ?? '');
  if (piped) return 'some';
  if (program === 'qstat') return operands.length > 0 || JOB_FILTERS.test(flags) ? 'some' : 'all';
  if (program === 'pbsnodes') return operands.length > 0 || flags.includes('l') ? 'some' : 'all';
  if (program === 'showq') return flags === '' ? 'all' : 'some';
  return fillsOutput(block) ? 'unknown' : 'some';
}

/** When an output was taken, in epoch seconds. */
export function takenAt(block: Block): number | undefined {
  return block.output.provenance.capturedAt ?? block.madeAt;
}

/** Further apart than this, two outputs may differ honestly. Collection takes up to a minute. */
const TOGETHER = 120;

export type Timing = 'together' | 'undated' | 'apart';

export function timingOf(a: Block, b: Block): Timing {
  const [first, second] = [takenAt(a), takenAt(b)];
  if (first === undefined || second === undefined) return 'undated';
  return Math.abs(first - second) <= TOGETHER ? 'together' : 'apart';
}
