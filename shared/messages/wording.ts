export type Fields = Partial<Record<string, string>>;

/** Literal text, or one word that has this field's name. The name may be empty. */
type Part = { literal: string } | { field: string };

/** The parts between two fields of free text, and the name of the free text before them. */
interface Phrase {
  textBefore: string;
  parts: Part[];
}

interface Found {
  start: number;
  end: number;
  fields: Fields;
}

const TEXT_FIELD = /\{(\w*)\.\.\.\}/;
const WORD_FIELD = /\{(\w*)\}/;
const ANY_FIELD = /\{\w*(?:\.\.\.)?\}/;
const BESIDE_A_FIELD = /\w*\{[\w.]*\}\w*/g;
const WORD_CHARACTER = /\w/;
const SPACE = /\s/;
const OPENING = /^['"`(]+/;
const QUOTED = /^['"‘“]+(.*?)['"’”]*$/;
const CLOSING = /[.,;:'"`)]+$/;

/** Longer than a path. With a bound, a line of any content takes time in step with its length. */
const LONGEST_WORD = 512;

function partsOf(phrase: string): Part[] {
  return phrase
    .split(WORD_FIELD)
    .map((piece, index): Part => (index % 2 === 0 ? { literal: piece } : { field: piece }))
    .filter((part) => !('literal' in part) || part.literal !== '');
}

function phrasesOf(text: string): Phrase[] {
  const pieces = ['', ...text.split(TEXT_FIELD)];
  return pieces.flatMap((textBefore, index) =>
    index % 2 === 0 ? { textBefore, parts: partsOf(pieces[index + 1] ?? '') } : [],
  );
}

function longer(a: string, b: string): string {
  return b.length > a.length ? b : a;
}

function wordStart(text: string, end: number, least: number): number {
  const limit = Math.max(least, end - LONGEST_WORD);
  let start = end;
  while (start > limit && !SPACE.test(text.charAt(start - 1))) start--;
  return start;
}

function wordEnd(text: string, start: number): number {
  const limit = Math.min(text.length, start + LONGEST_WORD);
  let end = start;
  while (end < limit && !SPACE.test(text.charAt(end))) end++;
  return end;
}

/** How much of the word at `start` stands before the literal, or 0. It reads no further than that. */
function lengthUpTo(literal: string, text: string, start: number): number {
  const limit = Math.min(text.length, start + LONGEST_WORD);
  for (let at = start; at < limit && !SPACE.test(text.charAt(at)); at++) {
    if (text.startsWith(literal, at + 1)) return at + 1 - start;
  }
  return 0;
}

function isInsideWord(text: string, at: number): boolean {
  return WORD_CHARACTER.test(text.charAt(at - 1)) && WORD_CHARACTER.test(text.charAt(at));
}

function literalOf(part: Part | undefined): string | undefined {
  return part && 'literal' in part ? part.literal : undefined;
}

/** Matches parts that start with a literal, exactly at `start`. */
function matchAt(parts: Part[], text: string, start: number): Found | undefined {
  const fields: Fields = {};
  let at = start;
  for (const [index, part] of parts.entries()) {
    if ('literal' in part) {
      if (!text.startsWith(part.literal, at)) return undefined;
      at += part.literal.length;
      continue;
    }
    const next = literalOf(parts[index + 1]);
    const length =
      next === undefined
        ? text.slice(at, wordEnd(text, at)).replace(CLOSING, '').length
        : lengthUpTo(next, text, at);
    if (length === 0) return undefined;
    fields[part.field] = text.slice(at, at + length).replace(QUOTED, '$1');
    at += length;
  }
  return isInsideWord(text, at) ? undefined : { start, end: at, fields };
}

/** The first place, from `from` on, at which the parts stand. */
function find(parts: Part[], text: string, from: number): Found | undefined {
  const [first] = parts;
  const leading = first && 'field' in first ? first.field : undefined;
  const rest = leading === undefined ? parts : parts.slice(1);
  const literal = literalOf(rest[0]) ?? '';
  for (let at = text.indexOf(literal, from); at !== -1; at = text.indexOf(literal, at + 1)) {
    const found = matchAt(rest, text, at);
    if (!found) continue;
    if (leading === undefined) {
      if (!isInsideWord(text, at)) return found;
      continue;
    }
    const start = wordStart(text, at, from);
    const word = text.slice(start, at).replace(OPENING, '');
    if (word !== '') return { ...found, start, fields: { [leading]: word, ...found.fields } };
  }
  return undefined;
}

/**
 * Literal text with fields: `{name}` stands for one word, `{name...}` for any text, and `{}` and
 * `{...}` for the same where the value is not wanted. It matches anywhere in a line, but never
 * starts or ends inside a word. It is no regular expression, so no wording can hang a scan.
 */
export class Wording {
  /** The longest literal text, which every line that matches holds. */
  readonly literal: string;
  /** How much of it is literal, and so how much a match says. */
  readonly weight: number;
  /** Every start makes all wordings, and few of them ever meet their literal. */
  private phrases?: Phrase[];

  constructor(readonly text: string) {
    const literals = text.includes('{') ? text.split(ANY_FIELD) : [text];
    this.literal = literals.reduce(longer);
    this.weight = literals.join('').length;
    if (this.literal === '' || text.includes('}{')) {
      throw new Error(`The wording ${JSON.stringify(text)} needs literal text beside each field.`);
    }
  }

  /** The longest whole word, which every line that matches holds as a word. It may have none. */
  get keyword(): string | undefined {
    const whole = this.text.includes('{') ? this.text.replace(BESIDE_A_FIELD, ' ') : this.text;
    return whole.match(/\w+/g)?.reduce(longer);
  }

  match(line: string): Fields | undefined {
    if (!line.includes(this.literal)) return undefined;
    this.phrases ??= phrasesOf(this.text);
    const fields: Fields = {};
    let at = 0;
    for (const [index, { textBefore, parts }] of this.phrases.entries()) {
      if (parts.length === 0) {
        if (index > 0) fields[textBefore] = line.slice(at).trim();
        continue;
      }
      const found = find(parts, line, at);
      if (!found) return undefined;
      fields[textBefore] = line.slice(at, found.start).trim();
      Object.assign(fields, found.fields);
      at = found.end;
    }
    return Object.fromEntries(Object.entries(fields).filter(([name]) => name !== ''));
  }
}
