import { readPrompt } from '../session/prompt';
import { HEADING, JOB_ROW, LOG_RECORD } from './landmarks';
import { type Line, withText } from './line';

const BARE_ATTRIBUTE = /^[A-Za-z][\w.-]* =(?: |$)/;
const FIRST_OF_NODE = /^(?:Mom|state) = /;
/** What `qstat -n` and `-s` put under a job's row: its nodes, or its comment. */
const NOTE = /^(?:-- ?$|[\w.-]+\/\d\S*$|Not Running: |Can Never Run: |Job (?:run|held|Array) )/;

/** qstat folds after a comma, or else near column 79 less the indentation that is now gone. */
const FOLDED_LENGTH = 66;

function isFold(text: string, above: string, below: string): boolean {
  if (!above.endsWith(',') && above.length < FOLDED_LENGTH) return false;
  if (!/^\S/.test(text) || FIRST_OF_NODE.test(below) || readPrompt(text)?.isCertain) return false;
  if ([BARE_ATTRIBUTE, HEADING, LOG_RECORD].some((start) => start.test(text))) return false;
  // Prose may follow the last attribute, but then no attribute follows it.
  return above.endsWith(',') || BARE_ATTRIBUTE.test(below) || !text.includes(' ');
}

/** Indents again the lines whose indentation was all that tied them to the line above. */
export function mendLostIndentation(lines: Line[]): Line[] {
  let under: 'attribute' | 'row' | undefined;
  return lines.map((line, index) => {
    const { text } = line;
    const [above = '', below = ''] = [lines[index - 1]?.text, lines[index + 1]?.text];
    if (under === 'attribute' && isFold(text, above, below)) return withText(line, `\t${text}`);
    if (under === 'row' && NOTE.test(text)) return withText(line, `   ${text}`);

    if (BARE_ATTRIBUTE.test(text)) under = 'attribute';
    else under = JOB_ROW.test(text) ? 'row' : undefined;
    return line;
  });
}
