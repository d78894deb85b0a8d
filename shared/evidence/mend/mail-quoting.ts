import { readPrompt } from '../session/prompt';
import { cutMargin, type Line, mendRuns } from './line';

const QUOTE = /^(?: {0,2}>){1,16} ?/;

/** A `>` may also be a prompt, or the first character after a wrap in the middle of XML. */
function isQuotation(run: Line[]): boolean {
  return run.some(
    ({ text, inJobValue }) =>
      !inJobValue && !readPrompt(text) && (run.length > 3 || /^[ >]*>(?:\s|$)/.test(text)),
  );
}

/** Removes the `>` of quoted mail, at any depth. */
export function mendMailQuoting(lines: Line[]): Line[] {
  const unquote = (line: Line): Line => cutMargin(line, QUOTE.exec(line.text)?.[0].length ?? 0);
  return mendRuns(
    lines,
    (line) => QUOTE.test(line.text),
    (run) => (isQuotation(run) ? run.map(unquote) : run),
  );
}
