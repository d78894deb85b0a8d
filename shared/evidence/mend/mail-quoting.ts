import { readPrompt } from '../session/prompt';
import { cutMargin, type Line } from './line';

const QUOTE = /^(?: {0,2}>){1,16} ?/;

/** Removes the `>` of quoted mail, at any depth. A `>` before nothing but commands is a prompt. */
export function mendMailQuoting(lines: Line[]): Line[] {
  const isQuotation = ({ text, inJobValue }: Line): boolean =>
    !inJobValue && QUOTE.test(text) && text.trim() !== '>' && !readPrompt(text);
  if (!lines.some(isQuotation)) return lines;
  return lines.map((line) => cutMargin(line, QUOTE.exec(line.text)?.[0].length ?? 0));
}
