import { type ByteText, encode } from '../byte-text';

const BYTE_ORDER_MARK = encode('\ufeff');

/** What browsers, forums and word processors put in place of what was typed. */
const TYPED = new Map(
  Object.entries({
    '\u00a0\u2002\u2003\u2007\u2009\u202f\u3000': ' ',
    '\u2018\u2019': "'",
    '\u201c\u201d': '"',
    '\u2010\u2011\u2212': '-',
    '\u2014': '---',
    '\u2026': '...',
    '\u00ad\u200b\ufeff': '',
  }).flatMap(([forms, typed]) => Array.from(forms, (form) => [encode(form), typed] as const)),
);

/** GNU tools curl the quotes in their own error messages. */
const GNU_TOOL = '(?:id|ls|cat|cp|mv|rm|df|du|stat|mkdir|head|tail|date|chown|chmod|find)';
const TOOL_MESSAGE = `^${GNU_TOOL}: [^\\n]{0,80}${encode('\u2018')}[^\\n]{0,200}`;
const TYPOGRAPHY = new RegExp([TOOL_MESSAGE, ...TYPED.keys()].join('|'), 'gm');

/** Word processors make an en dash of an option's hyphen, and forums of two hyphens. */
const EN_DASH = new RegExp(`${encode('\u2013')}([A-Za-z]?)`, 'g');
/** The non-breaking space of Windows' own code pages. In UTF-8 that byte never follows ASCII. */
const LONE_NO_BREAK = /(?<![\x80-\xff])\xa0+/g;

/** Looking for these alone is far quicker than looking for the characters that they start. */
const FIRST_BYTES = ['\xa0', '\xc2', '\xe2', '\xe3', '\xef'];

/** Undoes what saving on Windows, or on an old Mac, does. Every line keeps its number. */
export function mendLineEnds(text: ByteText): ByteText {
  const body = text.startsWith(BYTE_ORDER_MARK) ? text.slice(BYTE_ORDER_MARK.length) : text;
  if (!body.includes('\r')) return body;
  return body.includes('\n') ? body.replace(/\r{1,3}(?=\n|$)/g, '') : body.replaceAll('\r', '\n');
}

/** Turns non-breaking spaces, curly quotes and their kin back. Every line keeps its number. */
export function mendTypography(text: ByteText): ByteText {
  if (!FIRST_BYTES.some((byte) => text.includes(byte))) return text;
  return text
    .replace(TYPOGRAPHY, (form) => TYPED.get(form) ?? form)
    .replace(EN_DASH, (_, letter: string) => (letter ? `-${letter}` : '--'))
    .replace(LONE_NO_BREAK, (spaces) => ' '.repeat(spaces.length));
}
