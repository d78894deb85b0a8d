import { mayEndInUsersText } from './landmarks';
import { type Line, type Warn, withText } from './line';

/** Two attributes in a row that every node or job has, with no line break between them. */
const RUN_TOGETHER =
  /\b(?:state = [\w,-]+(?:\\n)? +(?:np|pcpus|power_state)|job_state = \w(?:\\n)? +queue|ntype = \w+(?:\\n)? +state) = /;

/** A node's name, and the attribute that `pbsnodes` prints first: in Torque, and in PBS. */
const NODE_START =
  /(?:^| )([A-Za-z][\w.[\]-]*) +(?=state = [\w,-]+ +(?:np|power_state) = |Mom = \S+ +\w+ = )/;
const BEFORE_ATTRIBUTE = / +(?=[A-Za-z][\w.]* = )/;
/** Values of one word. Whatever follows them is the writer's. */
const ONE_WORD =
  /^((?:state|np|ntype|gpus|\w+_port|sharing|license|resv_enable|resources_\S+) = \S+) (.+)/;

function unflattened(text: string): string[] {
  const [lead = '', ...records] = text.split(NODE_START);
  const lines = records.flatMap((part, index) => {
    if (index % 2 === 0) return ['', part];
    const attributes = part.split(BEFORE_ATTRIBUTE).map((each) => `     ${each}`);
    const [, last, rest] = ONE_WORD.exec(attributes.at(-1)?.trim() ?? '') ?? [];
    return last && rest ? [...attributes.slice(0, -1), `     ${last}`, '', rest] : attributes;
  });
  return lead === '' ? lines.slice(1) : [lead, ...lines];
}

/** Gives back its lines to a listing of idle nodes that a web page has run together. */
export function mendFlattenedNodes(lines: Line[]): Line[] {
  // Any user can write such a line into a job's attribute, a log or a process's arguments.
  const isFlattened = ({ text, inJobValue }: Line): boolean =>
    !inJobValue &&
    RUN_TOGETHER.test(text) &&
    !mayEndInUsersText(text) &&
    text.search(NODE_START) !== -1 &&
    !/[=;"]/.test(text.slice(0, text.search(NODE_START)));
  const flattened = lines.filter(isFlattened);
  // The `qstat` beside it has lost its lines too, so every job on a node would seem to be gone.
  if (flattened.length === 0 || flattened.some(({ text }) => text.includes(' jobs = ')))
    return lines;
  return lines.flatMap((line) =>
    isFlattened(line) ? unflattened(line.text).map((text) => withText(line, text)) : line,
  );
}

/** A listing of jobs cannot be mended so: qstat's folds have become spaces in the middle of values. */
export function reportFlattening(lines: Line[], warn: Warn): void {
  const line = lines.find(
    ({ text, inJobValue }) => !inJobValue && RUN_TOGETHER.test(text) && !mayEndInUsersText(text),
  );
  if (line) warn(line, 'holds a listing that has lost its line breaks, so it was not read');
}
