// Builds expressions for people's words out of parts that can be read.

/** Within one sentence. The bound keeps the search in step with the line's length. */
const NEAR = '(?:[^.!?]|[.!?](?! )){0,70}?';

function whole(phrase: string): string {
  return `(?<!\\w)(?:${phrase})(?!\\w)`;
}

/** Phrases that stand in one line or paragraph, in any order. */
export function together(...phrases: string[]): RegExp {
  return new RegExp(`^${phrases.map((each) => `(?=.*${whole(each)})`).join('')}`, 'i');
}

/** Whole words or phrases in this order, not far apart. Each may list alternatives with `|`. */
export function inOrder(...phrases: string[]): RegExp {
  return new RegExp(phrases.map(whole).join(NEAR), 'i');
}

/** Any one of these whole words or phrases. */
export function anyOf(...phrases: string[]): RegExp {
  return new RegExp(whole(phrases.join('|')), 'i');
}
