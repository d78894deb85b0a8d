// Chinese and Japanese put no space between a sentence and the message that it quotes.

const FOREIGN = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Cyrillic}ー«»、-〟！-～`;
/** A folder's name may be in any script. */
const LATIN_RUN = String.raw`((?:\/[\p{L}\d_.-]{1,80}(?=[/':])|[^${FOREIGN}])+)`;
/** Fewer words are the name of a command or a state, and a part of the sentence. */
const LIKE_OUTPUT = /\w: \S|(?:\S+ ){2}\S/;

const WIDE_MARK = /(?<=[!-~）]) ?([：，；（）])(?=[ -~（]|$)/g;
const NARROW: Record<string, string> = {
  '：': ': ',
  '，': ', ',
  '；': '; ',
  '（': ' (',
  '）': ') ',
};

/** In a request, a full-width mark is the mistake itself. */
const REQUEST = /^(?:(?!\w)[ -~])*(?:PBS|qsub) +-/;
const DIRECTIVE = /^(.*?)(#PBS +-(?:[ -~]|[：，＝－](?=[\w-]))+)(.*)/;

function hasLetters(piece: string): boolean {
  return /\p{L}/u.test(piece);
}

function withNarrowMarks(line: string): string {
  return line
    .replace(WIDE_MARK, (_, mark: string) => NARROW[mark] ?? mark)
    .replace(/(?<=«[^»]{0,500}\S) : /g, ': ');
}

/** The line in pieces, of which each quoted message is one. */
export function splitFromProse(line: string): string[] {
  if (/^[ -~]*$/.test(line) || !new RegExp(`[${FOREIGN}]`, 'u').test(line)) return [line];
  const [, before = '', directive, after = ''] = DIRECTIVE.exec(line) ?? [];
  if (directive) {
    return [...splitFromProse(before), directive.trim(), ...splitFromProse(after)].filter(
      hasLetters,
    );
  }
  if (REQUEST.test(line)) return [line];
  const parts = withNarrowMarks(line).split(new RegExp(LATIN_RUN, 'u'));
  const pieces = [''];
  for (const [index, part] of parts.entries()) {
    // After a program's name and its colon, the foreign words are the message.
    const isOutput = index % 2 === 1 && LIKE_OUTPUT.test(part.trim()) && !/: ?$/.test(part);
    if (isOutput) pieces.push(part, '');
    else pieces.push(`${pieces.pop()}${part}`);
  }
  return pieces.filter(hasLetters);
}
