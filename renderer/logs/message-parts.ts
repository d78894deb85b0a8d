import type { LogExpression, LogLine } from '@shared/api/logs';
import { literalPattern } from '@shared/formats/logs/mentions';

export interface MessagePart {
  text: string;
  kind?: 'match' | 'note';
}

/** A regular expression is never run here, where a slow one would freeze the window. */
function withMatches(text: string, search: LogExpression | undefined): MessagePart[] {
  if (!search || search.regex) return [{ text }];
  const flags = search.text === search.text.toLowerCase() ? 'i' : '';
  return text
    .split(new RegExp(`(${literalPattern(search.text)})`, flags))
    .map((part, index) => ({ text: part, kind: index % 2 === 1 ? 'match' : undefined }));
}

/** A message, with what each code means after it, and the text that was searched for set apart. */
export function messageParts(
  { message, codes, hit }: LogLine,
  search?: LogExpression,
): MessagePart[] {
  const sought = hit ? search : undefined;
  let from = 0;
  const parts = codes.flatMap(({ at, says }): MessagePart[] => {
    const end = message[at] === ')' ? at + 1 : at;
    const text = message.slice(from, end);
    from = end;
    return [...withMatches(text, sought), { text: says, kind: 'note' }];
  });
  return [...parts, ...withMatches(message.slice(from), sought)];
}
