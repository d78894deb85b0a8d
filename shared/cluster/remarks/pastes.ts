// Some things are said by a paste as a whole, and by none of its lines alone.
import { groupBy } from '../../base/collections';
import type { Dialect } from '../../formats/dialect';
import { commandsFor, type Explanation } from '../../messages/explain';
import type { Quote } from './quote';
import type { Remark } from './remarks';

export interface Paste {
  text: string;
  /** Its lines outside listings and logs, and the commands typed at its prompts. */
  quotes: Quote[];
  /** What its lines say, each by itself. */
  remarks: Remark[];
  dialect?: Dialect;
}

/** What we say of a line in our own right, with no message in it. */
export type Comment = Pick<Explanation, 'title' | 'meaning'> &
  Partial<Pick<Explanation, 'causes' | 'next'>>;

/** More is a folder of outputs, and not somebody's account of a fault. */
const MOST_LINES = 2000;

export function pastesOf(quotes: Quote[], remarks: Remark[], dialect?: Dialect): Paste[] {
  const pasted = quotes.filter(
    ({ paste, isForeign, frame }) => paste && !isForeign && frame !== 'log',
  );
  if (pasted.length > MOST_LINES) return [];
  return [...groupBy(pasted, ({ paste = '' }) => paste)].map(([text, own]) => ({
    text,
    quotes: own,
    remarks: remarks.filter(({ quote }) => quote.isPicked && (quote.paste ?? text) === text),
    dialect: dialect ?? own[0]?.dialect,
  }));
}

/** It rests on one user's request or on somebody's words, so it is never above `info`. */
export function commentOn(quote: Quote, key: string, comment: Comment, paste: Paste): Remark {
  const { title, meaning, causes = [], next = [] } = comment;
  const commands = commandsFor(next, paste.dialect);
  return {
    key,
    quote,
    explanation: { id: key, level: 'info', title, meaning, causes, next: commands },
    fields: {},
    // The `#` of a directive was taken off, since it also marks a quotation.
    text: (quote.written ?? quote.text).replace(/^(?=PBS +(?:[-–—]|\w+=))/, '#'),
    jobs: [],
    nodes: [],
    proofs: () => quote.proofs(),
  };
}
