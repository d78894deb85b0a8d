import type { ByteText } from '../byte-text';
import type { Line } from './line';

/*
 * qstat prints a newline in a job's environment or arguments as it is, so any user can add lines
 * that look like a prompt. Torque puts a backslash before such a newline. PBS does not, but its
 * server ends the environment with PBS_O_QUEUE, after a comma that a value would have escaped.
 */
const OPENING = /\b(?:(Variable_List)|Submit_arguments|submit_args) ?=/;
const QUEUE_VARIABLE = /(?:[^\\],|Variable_List ?=)[\s>]{0,16}PBS_O_QUEUE=/;
const AFTER_ARGUMENTS = /\b(?:project|fault_tolerant) ?=/;

/** The index of the last line of the value that opens at `start`, unless it is cut off. */
function endOfValue(texts: ByteText[], start: number, isEnvironment: boolean): number | undefined {
  let before = '';
  for (let index = start; index < texts.length; index++) {
    const text = texts[index] ?? '';
    if (isEnvironment && QUEUE_VARIABLE.test(before + text)) return index;
    if (!isEnvironment && AFTER_ARGUMENTS.test(text)) return Math.max(start, index - 1);
    const opening = index > start ? OPENING.exec(text) : null;
    if (opening && (opening[1] !== undefined) === isEnvironment) return undefined;
    if (!isEnvironment && index > start && /^[\s>]*Job Id:/.test(text)) return undefined;
    before = text.slice(-32);
  }
  return undefined;
}

/** Splits text into lines, and marks those that a job's owner could have written. */
export function toLines(text: ByteText): Line[] {
  const texts = text.split('\n');
  if (texts.at(-1) === '') texts.pop();
  let valueEnd = -1;
  let sawValue = false;
  return texts.map((each, index) => {
    const isEscaped = sawValue && texts[index - 1]?.endsWith('\\') === true;
    const inJobValue = index <= valueEnd || isEscaped;
    const opening = inJobValue ? null : OPENING.exec(each);
    if (opening) valueEnd = endOfValue(texts, index, opening[1] !== undefined) ?? index;
    sawValue ||= each.includes('Variable_List');
    return { text: each, number: index + 1, margin: 0, inJobValue };
  });
}
