// People retype a message in another case, mistype it or leave out its values, and `systemctl` cuts it short.
import { MESSAGES } from '../../../messages/catalogue';
import { SYSTEM_ERRORS } from '../../../messages/codes/system-errors';
import { speakerOf } from '../../../messages/error-forms';
import { identify } from '../../../messages/identify';
import { wordingsOf } from '../../../messages/match';
import type { Message } from '../../../messages/message';
import { placeOfSlipped } from './slips';

/** A sentence may hold shorter words by chance, unless a program's name stands before them. */
const SHORTEST_RETYPED = { alone: 24, afterName: 12 };
const SHORTEST_STUMP = 16;
const LEAST_SHARE_OF_STUMP = 0.6;
/** `systemctl status` cuts the middle of a line, and a pager its end. */
const CUT = /(?<=\w ?)(?:\.{3}|>$)/;
/** Stands for a value that the text does not show. */
const UNKNOWN = '?';

let literals: { literal: string; lower: string }[] | undefined;

function knownWords(): NonNullable<typeof literals> {
  return (literals ??= Object.values<Message>(MESSAGES)
    .filter(({ causes }) => causes)
    .flatMap(wordingsOf)
    .map(({ literal }) => ({ literal, lower: literal.toLowerCase() })));
}

function recased(written: string): string[] {
  const text = written.replace(/^Q(?=[a-z]+: )/, 'q');
  const own = text.toLowerCase();
  const shortest = SHORTEST_RETYPED[speakerOf(text) ? 'afterName' : 'alone'];
  return knownWords().flatMap(({ literal, lower }) => {
    const at = lower.length < shortest ? -1 : own.indexOf(lower);
    const place = at === -1 ? placeOfSlipped(own, lower) : [at, at + literal.length];
    return place ? text.slice(0, place[0]) + literal + text.slice(place[1]) : [];
  });
}

/** A stump that could go on in two ways says nothing. */
function completed(text: string): string[] {
  const cut = text.search(CUT);
  if (cut < SHORTEST_STUMP) return [];
  const stump = text.slice(0, cut);
  const wholes = knownWords().flatMap(({ literal }) => {
    const least = Math.max(SHORTEST_STUMP, literal.length * LEAST_SHARE_OF_STUMP);
    const at = stump.lastIndexOf(literal.slice(0, SHORTEST_STUMP));
    const isStump = at !== -1 && cut - at >= least && literal.startsWith(stump.slice(at));
    return isStump ? stump.slice(0, at) + literal.trimEnd() : [];
  });
  const [shortest = ''] = wholes.sort((a, b) => a.length - b.length);
  const isSole = shortest !== '' && wholes.every((whole) => whole.startsWith(shortest));
  return isSole ? [`${shortest} ${UNKNOWN}`] : [];
}

/** Go and Node print the C library's words in lower case. */
function withErrnoRecased(text: string): string {
  const [, words] =
    SYSTEM_ERRORS.find(([, each]) => text.endsWith(`: ${each.toLowerCase()}`)) ?? [];
  return words ? text.slice(0, -words.length) + words : text;
}

/** The line as it was most likely printed, if only that holds a known message. */
export function restored(written: string): string {
  const own = identify(written);
  if (own.some(({ message }) => message.causes ?? message.level === 'harmless')) return written;
  const text = withErrnoRecased(written);
  const withValues = text.replace(/(?<= )\.{3}(?= |$)/g, UNKNOWN);
  const guess = [...recased(text), ...completed(text), withValues].find(
    (each) => each !== text && identify(each).some(({ id }) => own.every((old) => old.id !== id)),
  );
  return guess ?? text;
}
