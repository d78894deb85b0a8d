import type { ByteText } from '../byte-text';
import { toLines } from './job-values';
import type { Line, Warn } from './line';

/** Mending costs ten times a text's size in memory. No one pastes or mails more than this. */
export const LONGEST_MENDED = 32 * 2 ** 20;

const BLOCK_LENGTH = 64 * 1024;
const MAY_HOLD_PROMPT = /^(?=\S)[^\n]{0,300}?[#$%>]\W/m;

export function countNewlines(text: ByteText): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

function blocksOf(text: ByteText): ByteText[] {
  const blocks: ByteText[] = [];
  for (let start = 0, end; start < text.length; start = end) {
    end = text.indexOf('\n', start + BLOCK_LENGTH) + 1 || text.length;
    blocks.push(text.slice(start, end));
  }
  return blocks;
}

/**
 * Mends a very long session only around its prompts. Each block between them is passed on as if
 * it were one line, with its newlines inside it.
 */
export function mendAroundPrompts(
  text: ByteText,
  mend: (lines: Line[]) => Line[],
  warn: Warn,
): Line[] {
  const blocks = blocksOf(text);
  const holdsPrompt = blocks.map((block) => MAY_HOLD_PROMPT.test(block));
  const parts: Line[][] = [];
  let near = '';
  let number = 1;
  let allowance = LONGEST_MENDED;
  let hasWarned = false;
  const mendNear = (): void => {
    parts.push(mend(toLines(near, warn, number)));
    number += countNewlines(near);
    near = '';
  };

  for (const [index, block] of blocks.entries()) {
    const isNear = holdsPrompt.slice(Math.max(0, index - 1), index + 2).includes(true);
    if (isNear && (allowance -= block.length) >= 0) {
      near += block;
      continue;
    }
    mendNear();
    const line = { text: block.replace(/\n$/, ''), number, margin: 0, inJobValue: true };
    if (!hasWarned)
      warn(line, `and others were not mended: the text is over ${LONGEST_MENDED / 2 ** 20} MiB`);
    hasWarned = true;
    parts.push([line]);
    number += countNewlines(block);
  }
  mendNear();
  return parts.flat();
}
