import { type ByteText, decode } from '../../evidence/byte-text';

const GAP = /[\s,:]*/y;
const BARE = /[^\s,\]}]+/y;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', b: '\b', f: '\f' };
const DEEPEST = 32;

function unescape(text: string): string {
  if (!text.includes('\\')) return text;
  return text.replace(/\\(u[\da-fA-F]{4}|.)/g, (_, code: string) =>
    code.length > 1 ? String.fromCharCode(parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? code),
  );
}

/** A scalar as text, with its digits as written; a list joined by commas. */
export function readJsonValue(written: ByteText): string {
  if (written.startsWith('"')) return unescape(decode(written.slice(1, -1)));
  if (!written.startsWith('[')) return written;
  return (written.match(/"[^"]*"|[^\s,[\]]+/g) ?? []).map(readJsonValue).join(', ');
}

/**
 * Walks PBS's JSON without building it. JSON.parse cannot serve: releases print bare `nan`, unknown
 * escapes and broken UTF-8, and every value needs its place in the file.
 */
export class JsonWalker {
  /** Whether the text ended inside an object. */
  cutShort = false;
  private depth = 0;

  constructor(
    private readonly text: ByteText,
    public offset: number,
  ) {}

  get atObject(): boolean {
    return this.text[this.offset] === '{';
  }

  /** Calls `visit` at each member's value, which it must walk past. */
  members(visit: (key: string, keyOffset: number) => void): void {
    this.depth++;
    this.offset++;
    while (this.skipGap() === '"' && this.depth < DEEPEST) {
      const keyOffset = this.offset;
      this.skipString();
      const key = readJsonValue(this.text.slice(keyOffset, this.offset));
      this.skipGap();
      visit(key, keyOffset);
    }
    this.depth--;
    if (this.text[this.offset] === '}') this.offset++;
    else this.cutShort = true;
  }

  /** Moves past any value, and returns where it started. */
  skipValue(): number {
    const start = this.offset;
    if (this.atObject) this.members(() => this.skipValue());
    else if (this.text[start] === '[') this.skipList();
    else this.skipScalar();
    return start;
  }

  private skipList(): void {
    this.offset++;
    for (let next = this.skipGap(); next && next !== ']' && next !== '}'; next = this.skipGap()) {
      this.skipScalar();
    }
    if (this.text[this.offset] === ']') this.offset++;
  }

  private skipScalar(): void {
    if (this.text[this.offset] === '"') return this.skipString();
    BARE.lastIndex = this.offset;
    if (BARE.test(this.text)) this.offset = BARE.lastIndex;
  }

  /** A quote closes a string only where JSON can go on after it, since some go unescaped. */
  private skipString(): void {
    const { text } = this;
    for (let quote = this.offset; (quote = text.indexOf('"', quote + 1)) !== -1;) {
      let backslashes = 0;
      while (text[quote - 1 - backslashes] === '\\') backslashes++;
      if (backslashes % 2 === 0 && ',:]}\n '.includes(text[quote + 1] ?? ',')) {
        this.offset = quote + 1;
        return;
      }
    }
    this.offset = text.length;
  }

  private skipGap(): string | undefined {
    GAP.lastIndex = this.offset;
    if (GAP.test(this.text)) this.offset = GAP.lastIndex;
    return this.text[this.offset];
  }
}
