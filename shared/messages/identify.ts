import { groupBy } from '../base/collections';
import { MESSAGES, type MessageId } from './catalogue';
import { wordingsOf } from './match';
import { type Identified, isHarmlessHere, matchSought } from './match-site';
import type { Message } from './message';
import { plainText } from './plain-text';
import { type KnownMessageId, siteMessages } from './site-messages';

export type { Identified };

type Candidate = Omit<Identified, 'fields'>;

const NO_KEYWORD = '';

let byKeyword: Map<string, Candidate[]> | undefined;

function candidatesFor(text: string): Candidate[] {
  const index = (byKeyword ??= groupBy(
    (Object.entries(MESSAGES) as [MessageId, Message][]).flatMap(([id, message]) =>
      wordingsOf(message).map((wording) => ({ id, message, wording })),
    ),
    ({ wording }) => wording.keyword ?? NO_KEYWORD,
  ));
  const keywords = new Set(text.match(/\w+/g)?.filter((word) => index.has(word)));
  const candidates: Candidate[] = [];
  // Every pasted line comes here several times, and `flatMap` would take twice as long.
  for (const word of [NO_KEYWORD, ...keywords]) candidates.push(...(index.get(word) ?? []));
  return candidates;
}

function refinedBy({ refines = [] }: Message): string[] {
  return [refines].flat().flatMap((id) => [id, ...refinedBy(MESSAGES[id as MessageId])]);
}

/** A cause tells more than its effect, and a message's own words more than everyday ones. */
function rank({ message, wording }: Identified, text: string): number {
  if (message.isEffect) return 1;
  if (message.needs === 'frame') return 2;
  // Torque gives a code's general words, and then the particular reason after MSG=.
  const detail = text.indexOf('MSG=');
  return detail !== -1 && text.includes(wording.literal, detail) ? 4 : 3;
}

function inCatalogue(text: string): Identified[] {
  const found = new Map<KnownMessageId, Identified>();
  for (const candidate of candidatesFor(text)) {
    const { id, message, wording } = candidate;
    const fields = wording.match(text);
    if (!fields || message.unless?.some((other) => text.includes(other))) continue;
    const best = found.get(id)?.wording.weight ?? 0;
    if (wording.weight > best) found.set(id, { ...candidate, fields });
  }
  const general = new Set([...found.values()].flatMap(({ message }) => refinedBy(message)));
  const isHarmless = ({ message }: Identified): number => Number(message.level === 'harmless');
  return [...found.values()]
    .filter(({ id }) => !general.has(id))
    .sort(
      (a, b) =>
        isHarmless(a) - isHarmless(b) ||
        rank(b, text) - rank(a, text) ||
        b.wording.weight - a.wording.weight,
    );
}

/**
 * Every message that stands in the text, the most telling first, without those that they refine.
 * The site's own come before all others, and what the site calls harmless is nothing else.
 */
export function identify(written: string): Identified[] {
  const own = matchSought(siteMessages(), written);
  return own.some(isHarmlessHere) ? own : [...own, ...inCatalogue(plainText(written))];
}
