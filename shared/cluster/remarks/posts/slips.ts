// Whoever retypes a message may swap, drop, add or miss one letter of it.

/** In fewer characters, one letter may make another message. */
const SHORTEST = 36;
/** How many characters a slip takes up in the message, and in the retyped text. */
const SLIPS = [
  [1, 1],
  [1, 0],
  [0, 1],
  [2, 2],
] as const;

function endOfSlipped(text: string, start: number, words: string): number | undefined {
  let at = 0;
  while (at < words.length && text[start + at] === words[at]) at++;
  // At either end, it may as well be another word.
  if (at === 0 || at >= words.length - 1) return undefined;
  const slip = SLIPS.find(([meant, typed]) => {
    const [right, wrong] = [
      words.slice(at, at + meant),
      text.slice(start + at, start + at + typed),
    ];
    if (!/^[a-z]+$/.test(right + wrong)) return false;
    if (meant === 2 && right !== wrong.charAt(1) + wrong.charAt(0)) return false;
    return text.startsWith(words.slice(at + meant), start + at + typed);
  });
  return slip && start + words.length - slip[0] + slip[1];
}

/** Where the text holds the words but for one slip. Both are in lower case. */
export function placeOfSlipped(text: string, words: string): [number, number] | undefined {
  if (words.length < SHORTEST || text.length < words.length - 1) return undefined;
  // One slip leaves the start or the end as it was.
  const intact = SHORTEST / 2 - 1;
  const head = text.indexOf(words.slice(0, intact));
  const tail = head === -1 ? text.indexOf(words.slice(-intact)) : -1;
  if (head === -1 && tail === -1) return undefined;
  const near = tail + intact - words.length;
  for (const start of head === -1 ? [near, near - 1, near + 1] : [head]) {
    const end = start < 0 ? undefined : endOfSlipped(text, start, words);
    if (end !== undefined) return [start, end];
  }
  return undefined;
}
