import { decode } from '../evidence/byte-text';
import type { Format } from './cursor';
import { type Field, fieldsAt } from './entry';
import { UNNAMED_JOB } from './long-listing';

const JOB = /^job(?: ?id)?\s?[:=#]? ?(\d+(?:\[\d*\])?(?:\.[\w.-]+)?):?$/i;
const LABELLED = /^([A-Za-z][A-Za-z _]{0,30}): (.+)$/;
const SCHEDULER_COMMENT = /^(Not Running|Can Never Run): /;

/** The labels that people use for the attributes that a diagnosis can use. */
const ATTRIBUTES: [RegExp, string][] = [
  [/comment|reason/i, 'comment'],
  [/^queue$/i, 'queue'],
  [/^(user|owner)$/i, 'Job_Owner'],
];

/** Jobs that someone has typed up as `Label: value` lines under the job's id. */
const labelledJob: Format = (cursor) => {
  const id = JOB.exec(cursor.head)?.[1];
  if (!id || !LABELLED.test(cursor.ahead(1)[0] ?? '')) return undefined;

  const block = cursor.startBlock('job notes');
  block.fragment = true;
  const fields = new Map<string, Field>();
  for (cursor.advance(); !JOB.test(cursor.head); cursor.advance()) {
    cursor.skipBlankLines();
    const [, label, value] = JOB.test(cursor.head) ? [] : (LABELLED.exec(cursor.head) ?? []);
    if (!label || !value) break;
    const key = ATTRIBUTES.find(([pattern]) => pattern.test(label))?.[1];
    if (key) fields.set(key, { value: decode(value), offset: cursor.offset });
  }
  block.add('job', id, block.start, fields);
  return block;
};

const loneComment: Format = (cursor) => {
  if (!SCHEDULER_COMMENT.test(cursor.head)) return undefined;
  const block = cursor.startBlock('job comment');
  block.fragment = true;
  const fields = fieldsAt(cursor.offset, { comment: decode(cursor.head) });
  block.add('job', UNNAMED_JOB, cursor.offset, fields);
  cursor.advance();
  return block;
};

export const jobNotes: Format[] = [labelledJob, loneComment];
