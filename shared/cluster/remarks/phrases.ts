// Builds expressions for people's words out of parts that can be read.

/** Within one sentence. The bound keeps the search in step with the line's length. */
const NEAR = '(?:[^.!?]|[.!?](?! )){0,70}?';

const SENTENCE = '(?:[^.!?\\n]|[.!?](?! ))*';

export type Words = Pick<RegExp, 'exec' | 'test'>;

/** There are hundreds, and only a paste needs them, so each is built when it is first tried. */
export function lazily(source: string): Words {
  let built: RegExp | undefined;
  const expression = (): RegExp => (built ??= new RegExp(source, 'i'));
  return { exec: (text) => expression().exec(text), test: (text) => expression().test(text) };
}

function whole(phrase: string): string {
  return `(?<!\\w)(?:${phrase})(?!\\w)`;
}

/** Phrases that stand in one sentence or in two neighbouring ones, in any order. */
export function together(...phrases: string[]): Words {
  const ahead = phrases.map((each) => `(?=(?:${SENTENCE}[.!?] )?${SENTENCE}${whole(each)})`);
  return lazily(`(?:^|[.!?] )${ahead.join('')}`);
}

/** Whole words or phrases in this order, not far apart. Each may list alternatives with `|`. */
export function inOrder(...phrases: string[]): Words {
  return lazily(phrases.map(whole).join(NEAR));
}

/** Any one of these whole words or phrases. */
export function anyOf(...phrases: string[]): Words {
  return lazily(whole(phrases.join('|')));
}
