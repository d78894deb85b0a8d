import { type Line, withText } from './line';

/** Chat and ticket systems take `root@head01` and `12.head01.example.org` for addresses. */
const ADDRESS = String.raw`(?:mailto:|https?://)[^\s|<>()\]]{1,200}`;
const LINKS = [
  // Slack, Markdown and Jira.
  new RegExp(String.raw`<${ADDRESS}\|([^<>]{1,200})>`, 'g'),
  new RegExp(String.raw`\[([^[\]]{1,200})\]\(${ADDRESS}\)`, 'g'),
  new RegExp(String.raw`\[([^[\]|]{1,200})\|${ADDRESS}\]`, 'g'),
  // Outlook and Gmail repeat the address after the text.
  /(?<![\w.@-])([\w.@-]{1,200}) ?<(?:mailto:|https?:\/\/)\1\/?>/g,
];

/** A whole line in code or bold type. */
const STYLED_LINE = /^(?:\{\{(.*)\}\}|`([^`]+)`|\*\*([^*]+)\*\*)$/;

/** Some words in bold, which a writer uses to point at the error. Python's `**args` has no pair. */
const BOLD = /(?<![\w*/])\*\*(?=[^\s*])([^*]{1,500})(?<=\S)\*\*(?![\w*])/g;
const BBCODE = /\[(?:\/?[biu]|\/(?:color|size|font)|(?:color|size|font)=[^\]]{1,40})\]/gi;
const CLOSING_BBCODE = /\[\/(?:[biu]|color|size|font)\]/i;

const SIGN_OF_ESCAPES = /^\\\[[\w.-]+(?:@| at )|^ *[A-Za-z]+\\_[\w.\\]+ \\?= |;pbs\\_[a-z]+;/;
const ESCAPED = /\\([[\]_*~#<>.+=|{}()!$-])/g;

function withoutLinks(text: string): string {
  if (!/mailto:|https?:/.test(text)) return text;
  return LINKS.reduce((rest, link) => rest.replace(link, '$1'), text);
}

function withoutEmphasis(text: string): string {
  const plain = text.includes('**') ? text.replace(BOLD, '$1') : text;
  return plain.includes('[/') && CLOSING_BBCODE.test(plain) ? plain.replace(BBCODE, '') : plain;
}

/** Removes the links, styles and backslashes that Slack, Jira, Markdown and mail programs add. */
export function mendMarkup(lines: Line[]): Line[] {
  const isEscaped = lines.some((line) => !line.inJobValue && SIGN_OF_ESCAPES.test(line.text));
  return lines.map((line) => {
    const text = withoutEmphasis(withoutLinks(line.text).replace(STYLED_LINE, '$1$2$3'));
    return withText(line, isEscaped ? text.replace(ESCAPED, '$1') : text);
  });
}
