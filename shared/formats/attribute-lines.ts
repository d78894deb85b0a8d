import { type ByteText, decode } from '../evidence/byte-text';
import { type Cursor, trim } from './cursor';
import type { Block } from './entry';
import { skipEnvironment } from './environment';
import { SpanFields, SpanTable } from './span-fields';

const TAB = 9;
const SPACE = 32;
const ATTRIBUTE = /[A-Za-z_][\w.-]{0,200} =(?: |$)/my;

/** qstat folds near column 79, so a shorter line was not folded. */
const FOLDED_LENGTH = 40;

/** Moab's comments hold newlines, and Torque's note of a failed copy whole paragraphs. */
const PROSE_LINES = 40;

/** Folds fall in mid-word and in mid-character, so they are joined with nothing, as bytes. */
function unfold(written: ByteText): string {
  if (!written.includes('\n')) return decode(trim(written));
  const folds = written.includes('\n\t') ? /\n\t/g : /\n */g;
  return decode(trim(written.replace(folds, '')));
}

export function attributeTable(cursor: Cursor): SpanTable {
  return new SpanTable(cursor.text, unfold);
}

export function isAttributeLine(head: string): boolean {
  ATTRIBUTE.lastIndex = 0;
  return ATTRIBUTE.test(head);
}

/** Reads the `name = value` lines of one record of a long listing. */
export class AttributeLines {
  /** The width of the first attribute's indentation. Anything deeper continues a value. */
  private margin = 0;
  private textStart = 0;
  private indent = 0;

  constructor(
    private readonly cursor: Cursor,
    private readonly block: Block,
    private readonly table: SpanTable,
    private readonly startsRecord: (cursor: Cursor) => boolean,
  ) {}

  read(): SpanFields {
    const { cursor } = this;
    const fields = new SpanFields(this.table);
    cursor.skipBlankLines();
    this.measure();
    this.margin = this.indent;

    for (let valueStart = this.valueStart(); valueStart; valueStart = this.nextValueStart()) {
      const key = cursor.text.slice(this.textStart, cursor.text.indexOf(' ', this.textStart));
      const isEnvironment = key === 'Variable_List';
      this.skipValue(key);
      if (isEnvironment) skipEnvironment(cursor, valueStart, this.block);
      // An environment holds secrets, and nothing that a diagnosis needs.
      else fields.add(key, valueStart, cursor.offset);
    }
    return fields;
  }

  private measure(): void {
    const { text, offset } = this.cursor;
    this.indent = 0;
    for (this.textStart = offset; ; this.textStart++) {
      const code = text.charCodeAt(this.textStart);
      if (code === SPACE) this.indent += 1;
      else if (code === TAB) this.indent += 8;
      else return;
    }
  }

  /** Where this line's value starts, or 0 if the line is no attribute. */
  private valueStart(): number {
    this.measure();
    // A paste often loses the indentation of its first line only, so a little more is allowed.
    if (this.indent > this.margin + (this.margin === 0 ? 5 : 2)) return 0;
    ATTRIBUTE.lastIndex = this.textStart;
    return ATTRIBUTE.test(this.cursor.text) ? ATTRIBUTE.lastIndex : 0;
  }

  /** Forums put a blank line between any two lines, so one does not end a record by itself. */
  private nextValueStart(): number {
    const start = this.valueStart();
    if (start) return start;
    this.cursor.skipBlankLines();
    return this.valueStart();
  }

  private skipValue(key: string): void {
    const { cursor } = this;
    for (let count = 0; ; count++) {
      const previousLength = cursor.lineEnd - cursor.offset;
      cursor.advance();
      if (cursor.atEnd || this.valueStart()) return;
      const isBlank = this.textStart >= cursor.lineEnd;
      if (this.indent > this.margin && (!isBlank || this.indent === 8)) continue;
      const isProse = key === 'sched_hint' || (key === 'comment' && !isBlank);
      if (isProse && count < PROSE_LINES && !this.startsRecord(cursor)) continue;
      if (isBlank || previousLength < FOLDED_LENGTH || this.startsRecord(cursor)) return;
    }
  }
}
