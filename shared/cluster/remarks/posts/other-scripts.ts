// Chinese and Japanese put no space between a sentence and the message that it quotes.

const FOREIGN = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Cyrillic}ー«»、-〟！-～`;
const HAS_FOREIGN = new RegExp(`[${FOREIGN}]`, 'u');
/** A folder's name may be in any script. */
const LATIN_RUN = new RegExp(String.raw`((?:\/[\p{L}\d_.-]{1,80}(?=[/':])|[^${FOREIGN}])+)`, 'u');
/** Fewer words are the name of a command or a state, and a part of the sentence. */
const LIKE_OUTPUT = /\w: \S|#PBS |(?:\S+ ){2}\S/;

const WIDE_MARK = /(?<=[!-~）]) ?([：，；（）])(?=[ -~（]|$)/g;
const NARROW: Record<string, string> = {
  '：': ': ',
  '，': ', ',
  '；': '; ',
  '（': ' (',
  '）': ') ',
};

/** In a request, a full-width mark is the mistake itself. */
const REQUEST = /^\W*(?:PBS|qsub) +-/;

function withNarrowMarks(line: string): string {
  return line
    .replace(WIDE_MARK, (_, mark: string) => NARROW[mark] ?? mark)
    .replace(/(?<=«[^»]{0,500}\S) : /g, ': ');
}

/** The line in pieces, of which each quoted message is one. */
export function splitFromProse(line: string): string[] {
  if (!HAS_FOREIGN.test(line) || REQUEST.test(line)) return [line];
  const parts = withNarrowMarks(line).split(LATIN_RUN);
  const pieces = [''];
  for (const [index, part] of parts.entries()) {
    // After a program's name and its colon, the foreign words are the message.
    const isOutput = index % 2 === 1 && LIKE_OUTPUT.test(part.trim()) && !/: ?$/.test(part);
    if (isOutput) pieces.push(part, '');
    else pieces.push(`${pieces.pop()}${part}`);
  }
  return pieces.filter((piece) => /\p{L}/u.test(piece));
}
