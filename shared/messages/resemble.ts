// Releases reword their messages. A line that no wording matches may still be close to one.
import { groupBy, sum, unique } from '../base/collections';
import { MESSAGES, type MessageId } from './catalogue';
import { inDialect, type Message } from './message';

interface Phrase {
  id: MessageId;
  words: string[];
}

/** Of a wording's words, weighted by how rare they are in the catalogue. */
const LEAST_SHARED = 0.75;
const LEAST_WEIGHT = 9;
const MOST_WORDS_FOR_EACH_SHARED = 4;
const SHORTEST_WORD = 3;
/** Every error has some of these, in one spelling or another. */
const EMPTY_WORDS =
  /^(the|for|and|not|has|was|from|with|can|cannot|could|couldn|unable|fail(ed|ure)?|error|job|qmgr|obj)$/;

let byWord: Map<string, Phrase[]> | undefined;

function wordsOf(text: string): string[] {
  const words =
    text
      .replace(/\{[\w.]*\}/g, ' ')
      .toLowerCase()
      .match(/[a-z][a-z_]*/g) ?? [];
  return unique(words.filter((word) => word.length >= SHORTEST_WORD && !EMPTY_WORDS.test(word)));
}

function index(): Map<string, Phrase[]> {
  const entries = Object.entries(MESSAGES) as [MessageId, Message][];
  const phrases = entries
    .filter(([, { causes }]) => causes !== undefined)
    .flatMap(([id, { wordings }]) =>
      inDialect(wordings).map((each) => ({ id, words: wordsOf(each) })),
    );
  return groupBy(phrases, ({ words }) => words);
}

/** The entry one of whose wordings has most of its telling words in the line. */
export function resembledBy(line: string): MessageId | undefined {
  const phrasesOf = (byWord ??= index());
  const weightOf = (words: string[]): number =>
    sum(words.map((word) => Math.log(phrasesOf.size / (phrasesOf.get(word)?.length ?? 1))));
  const own = new Set(wordsOf(line));
  const scored = unique([...own].flatMap((word) => phrasesOf.get(word) ?? [])).flatMap((phrase) => {
    const shared = phrase.words.filter((word) => own.has(word));
    const weight = weightOf(shared);
    const isClose = weight >= LEAST_WEIGHT && weight >= LEAST_SHARED * weightOf(phrase.words);
    // In a long line, a few words meet by chance.
    const isChance = own.size > MOST_WORDS_FOR_EACH_SHARED * shared.length;
    return shared.length > 1 && isClose && !isChance ? [{ id: phrase.id, weight }] : [];
  });
  return scored.sort((a, b) => b.weight - a.weight)[0]?.id;
}
