import { type ByteText, decode } from '../evidence/byte-text';
import { type Cursor, trim } from './cursor';
import type { Block, Fields } from './entry';
import { skipEnvironment } from './environment';
import { SpanTable } from './span-fields';

const TAB = 9;
const SPACE = 32;
const EQUALS = 61;
const ATTRIBUTE = /[A-Za-z_][\w.-]{0,200} =(?: |$)/my;

/** qstat folds near column 79, so a shorter line was not folded. */
const FOLDED_LENGTH = 40;

/** Moab's comments hold newlines, and Torque's note of a failed copy whole paragraphs. */
const PROSE_LINES = 40;

/** Folds fall in mid-word and in mid-character, so they are joined with nothing, as bytes. */
function unfold(written: ByteText): string {
  const value = trim(written);
  if (!value.includes('\n')) return decode(value);
  return decode(value.replace(value.includes('\n\t') ? /\n\t/g : /\n */g, ''));
}

export function isAttributeLine(head: string): boolean {
  ATTRIBUTE.lastIndex = 0;
  return ATTRIBUTE.test(head);
}

const NONE = -1;

/** Reads the `name = value` lines of a long listing, one record at a time. */
export class AttributeLines {
  private readonly table: SpanTable;
  /** For each name, the one that last followed it. Records repeat their order, so that is tried first. */
  private readonly successors: number[] = [];
  /** The width of the first attribute's indentation. Anything deeper continues a value. */
  private margin = 0;

  // What the cursor's line holds.
  private indent = 0;
  private textStart = 0;
  private key = NONE;

  constructor(
    private readonly cursor: Cursor,
    private readonly block: Block,
    private readonly startsRecord: (cursor: Cursor) => boolean = () => false,
  ) {
    this.table = new SpanTable(cursor.text, unfold);
  }

  read(): Fields {
    const { cursor, table } = this;
    cursor.skipBlankLines();
    this.measureIndent();
    this.margin = this.indent;

    for (this.examine(NONE); this.key !== NONE;) {
      const { key } = this;
      const name = table.keys[key] ?? '';
      const valueStart = this.textStart + name.length + ' ='.length;
      this.skipValue(key, name);
      if (name === 'Variable_List') {
        // An environment holds secrets, and nothing that a diagnosis needs.
        skipEnvironment(cursor, valueStart + 1, this.block);
        this.examine(key);
      } else {
        table.add(key, valueStart, cursor.offset);
      }
      if (this.key !== NONE) continue;
      // Forums put a blank line between any two lines, so one does not end a record by itself.
      cursor.skipBlankLines();
      this.examine(key);
    }
    return table.endRecord();
  }

  private measureIndent(): void {
    const { text, offset } = this.cursor;
    let [at, indent] = [offset, 0];
    for (
      let code = text.charCodeAt(at);
      code === SPACE || code === TAB;
      code = text.charCodeAt(++at)
    ) {
      indent += code === TAB ? 8 : 1;
    }
    this.textStart = at;
    this.indent = indent;
  }

  /** Finds which attribute starts on the cursor's line, if any does. */
  private examine(previous: number): void {
    this.measureIndent();
    // A paste often loses the indentation of its first line only, so a little more is allowed.
    const isDeeper = this.indent > this.margin + (this.margin === 0 ? 5 : 2);
    this.key = isDeeper ? NONE : this.keyAfter(previous);
  }

  private keyAfter(previous: number): number {
    const { text } = this.cursor;
    const expected = this.successors[previous + 1] ?? NONE;
    const name = expected === NONE ? undefined : this.table.keys[expected];
    if (
      name &&
      text.startsWith(name, this.textStart) &&
      isEquals(text, this.textStart + name.length)
    ) {
      return expected;
    }

    ATTRIBUTE.lastIndex = this.textStart;
    if (!ATTRIBUTE.test(text)) return NONE;
    const key = this.table.register(text.slice(this.textStart, text.indexOf(' ', this.textStart)));
    this.successors[previous + 1] = key;
    return key;
  }

  private skipValue(key: number, name: string): void {
    const { cursor } = this;
    for (let count = 0; ; count++) {
      const previousLength = cursor.lineEnd - cursor.offset;
      cursor.advance();
      this.examine(key);
      if (this.key !== NONE || cursor.atEnd) return;
      const isBlank = this.textStart >= cursor.lineEnd;
      if (this.indent > this.margin && (!isBlank || this.indent === 8)) continue;
      const isProse = name === 'sched_hint' || (name === 'comment' && !isBlank);
      if (isProse && count < PROSE_LINES && !this.startsRecord(cursor)) continue;
      if (isBlank || previousLength < FOLDED_LENGTH || this.startsRecord(cursor)) return;
    }
  }
}

function isEquals(text: ByteText, at: number): boolean {
  return (
    text.charCodeAt(at) === SPACE &&
    text.charCodeAt(at + 1) === EQUALS &&
    text.charCodeAt(at + 2) === SPACE
  );
}
