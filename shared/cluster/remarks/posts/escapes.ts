// What HTML, Markdown, JSON and Python leave inside a line of a post.
import { decodeHTMLStrict } from 'entities';

/** In a script for sed, `s/\n` is no break between lines. */
const BREAK = /(?<!\bs\/)(?:\\r)?\\n|\\u000[aA]|<br ?\/?>/;
const CODE_TAG = /<\/?(?:code|tt|kbd|samp)(?: [^<>]{0,200})?>|(?<!`)``(?!`)/g;
const OTHER_TAG = /<\/?(?:p|li|ul|ol|div|pre|td|tr|span|font|b|i|em|strong)(?: [^<>]{0,200})?>/g;
const ENTITY = /&(?:amp;)?([a-z]{2,8}|#\d{2,6}|#x[\da-f]{2,5});/gi;
/** Only characters that print, so that no escape starts a line. */
const CODE_POINT = /\\(?:u00|x)([2-7][\da-f])/gi;
/** A colour code that has lost its escape character, or spells it out. */
const COLOUR = /(?:\\(?:033|e|x1[bB]|u001[bB]))?\[(?:\d\d?;){0,4}\d\d?m(?![\]bB]\W)/g;
/** A mail program writes bold type between single stars, and a writer may put one name in backticks. */
const MARKED_WORDS = /(?<=^|\s)\*(\w[^*]{0,200}[\w.:)])\*(?=$|[\s:,.])|^`(\w+)`(?=:| obj=)/g;
const ESCAPED = /\\([_*#>()[\]/-])/g;

/** Another tool may quote several lines in one string, with `\n` between them. */
export function splitAtBreaks(line: string): string[] {
  return line.split(BREAK);
}

export function unescaped(line: string): string {
  return line
    .replace(COLOUR, '')
    .replace(CODE_TAG, '`')
    .replace(OTHER_TAG, '')
    .replace(ENTITY, (_, name: string) => decodeHTMLStrict(`&${name};`))
    .replace(CODE_POINT, (_, code: string) => String.fromCharCode(parseInt(code, 16)))
    .replace(ESCAPED, '$1')
    .replace(MARKED_WORDS, '$1$2')
    .replace(/(?<=:)\\t/g, ' ');
}
