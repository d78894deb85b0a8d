/** A longer window gives longer skips, but more of the table leads to a short one. */
const LONGEST_WINDOW = 16;
const TABLE_SIZE = 1 << 16;

interface Candidate {
  literal: number;
  bytes: Uint8Array;
}

/** The three bytes that end at a position, as a place in the table. */
function hashAt(bytes: Uint8Array, last: number): number {
  const [a, b, c] = [bytes[last - 2] as number, bytes[last - 1] as number, bytes[last] as number];
  return ((a << 10) ^ (b << 5) ^ c) & (TABLE_SIZE - 1);
}

function standsAt(text: Uint8Array, start: number, literal: Uint8Array): boolean {
  let same = 0;
  while (same < literal.length && text[start + same] === literal[same]) same++;
  return same === literal.length;
}

/** Finds hundreds of literals in one pass, skipping most bytes (Wu and Manber, 1994). */
export class LiteralFinder {
  private readonly window: number;
  /** How far the window may move when it ends in these three bytes. */
  private readonly skips = new Uint8Array(TABLE_SIZE);
  private readonly candidates = new Map<number, Candidate[]>();

  constructor(literals: readonly string[]) {
    const encoded = literals.map((literal) => new TextEncoder().encode(literal));
    this.window = Math.min(LONGEST_WINDOW, ...encoded.map((bytes) => bytes.length));
    if (this.window < 3) throw new Error('A literal needs three characters or more.');
    this.skips.fill(this.window - 2);
    encoded.forEach((bytes, literal) => {
      for (let last = 2; last < this.window; last++) {
        const hash = hashAt(bytes, last);
        this.skips[hash] = Math.min(this.skips[hash] as number, this.window - 1 - last);
      }
      const hash = hashAt(bytes, this.window - 1);
      this.candidates.set(hash, [...(this.candidates.get(hash) ?? []), { literal, bytes }]);
    });
  }

  /** Reports every occurrence, in order of position. */
  find(text: Uint8Array, found: (literal: number, position: number) => void): void {
    const { skips, window } = this;
    for (let last = window - 1; last < text.length;) {
      const hash = hashAt(text, last);
      const skip = skips[hash] as number;
      if (skip === 0) {
        const start = last - window + 1;
        for (const { literal, bytes } of this.candidates.get(hash) ?? []) {
          if (standsAt(text, start, bytes)) found(literal, start);
        }
      }
      last += skip || 1;
    }
  }
}
