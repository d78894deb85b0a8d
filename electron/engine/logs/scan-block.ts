import type { LiteralFinder } from './literal-finder';
import { countNewlines, NEWLINE } from './log-bytes';

/** A hit is four numbers in a row: its literal, position, line in the block and job number. */
export const HIT_FIELDS = 4;
export const NO_JOB = 0xffffffff;

export interface BlockHits {
  hits: Uint32Array;
  lineCount: number;
}

const SEMICOLON = 0x3b;
const DOT = 0x2e;
const ZERO = 0x30;

/** The number of the job that is a line's object, read without making a string of the line. */
function objectNumber(bytes: Buffer, position: number): number {
  let start = position;
  while (start > 0 && bytes[start - 1] !== NEWLINE) start--;
  let at = start;
  for (let field = 1; field <= 4; field++) {
    const fieldStart = at;
    while (at < bytes.length && bytes[at] !== SEMICOLON && bytes[at] !== NEWLINE) at++;
    if (bytes[at++] !== SEMICOLON) return NO_JOB;
    // An accounting record has its one-letter type in the second field, and the id in the third.
    if (field === 2 && at - fieldStart === 2) break;
  }
  const digitsStart = at;
  let number = 0;
  for (let digit; (digit = (bytes[at] ?? 0) - ZERO) >= 0 && digit <= 9; at++) {
    number = number * 10 + digit;
  }
  const isAddress = bytes[at] === DOT && (bytes[at + 1] ?? 0) <= ZERO + 9;
  return at === digitsStart || isAddress || number >= NO_JOB ? NO_JOB : number;
}

export function scanBlock(bytes: Buffer, finder: LiteralFinder): BlockHits {
  const hits: number[] = [];
  let line = 0;
  let counted = 0;
  finder.find(bytes, (literal, position) => {
    line += countNewlines(bytes, counted, position);
    counted = position;
    hits.push(literal, position, line, objectNumber(bytes, position));
  });
  return {
    hits: Uint32Array.from(hits),
    lineCount: line + countNewlines(bytes, counted, bytes.length),
  };
}
