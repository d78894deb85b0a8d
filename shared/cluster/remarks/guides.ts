// A guide quotes errors as examples. They are explained like any others, and raise no alarm.
import type { Proof } from '../../evidence/proof';
import type { Reading } from '../../formats/read-output';
import { unreadLinesOf } from '../../formats/unread-lines';
import type { Cluster } from '../cluster';
import { anyOf } from './phrases';

/** Nobody pastes a longer page. */
const LONGEST_GUIDE = 64 * 1024;
/** How far, in lines, an example may stand below the sentence that brings it in. */
const REACH = 6;

/** A web page may be one line, and then nothing shows what stands near a sentence. */
const LONGEST_PARAGRAPH = 4000;

const MEET = '(?:see|get|receive|encounter|meet|hit|notice)';
const SUPPOSING = new RegExp(
  `\\b(?:if|when|whenever|should) (?:you|users?|a user) (?:ever )?${MEET}s?\\b|` +
    `\\b(?:you|users) (?:may|might|could) (?:also |sometimes )?${MEET}\\b|` +
    '(?<!for )\\b(?:common|typical|possible) (?:errors?|messages|comments)\\b',
  'i',
);

/** Whoever writes so tells of a fault that they had, whatever advice they give besides. */
const OWN_TROUBLE = anyOf(
  'I(?: \\w+){0,5} (?:got|get|getting|saw|ran into|received?|encountered)',
  'we (?:got|saw|ran into|are getting|keep getting)',
  'my (?:jobs?|nodes?) (?:stays?|remains?|fails?|failed|went|got)',
);

/** A list of frequent questions puts them in the reader's mouth. */
const QUESTION = /^.{0,200}\?\W{0,4}$/gm;

function supposingLines(reading: Reading): number[] {
  const { source, provenance } = reading.output;
  if (provenance.stream !== undefined || source.text.length > LONGEST_GUIDE) return [];
  if (OWN_TROUBLE.test(source.text.replace(QUESTION, ''))) return [];
  return [...unreadLinesOf(reading)]
    .filter(({ text }) => SUPPOSING.test(text))
    .map(({ offset }) => reading.output.sourceLineAt(offset))
    .filter((line) => source.lines.lineText(line).length <= LONGEST_PARAGRAPH);
}

function supposingLinesBySource({ readings }: Cluster): Map<string, number[]> {
  const bySource = new Map<string, number[]>();
  for (const reading of readings) {
    const { path } = reading.output.source;
    bySource.set(path, [...(bySource.get(path) ?? []), ...supposingLines(reading)]);
  }
  return bySource;
}

/** Whether a line is only what a reader might meet. A page that says so twice is a guide throughout. */
export function isExample(
  cluster: Cluster,
  { source, line }: Pick<Proof, 'source' | 'line'>,
): boolean {
  const supposing = cluster.derive(supposingLinesBySource).get(source) ?? [];
  const isBelow = (at: number): boolean => line !== null && line >= at && line <= at + REACH;
  return supposing.length > 1 || supposing.some(isBelow);
}
