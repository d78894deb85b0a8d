import { type ByteText, decode } from '../evidence/byte-text';
import { findForgedValues } from '../evidence/forged-values';
import type { Output } from '../evidence/output';
import { type Cursor, trim } from './cursor';
import type { Block, Fields } from './entry';
import { skipEnvironment } from './environment';
import { isElision } from './lost-lines';
import { SpanTable } from './span-fields';

const TAB = 9;
const SPACE = 32;
const ATTRIBUTE = /[A-Za-z_][\w.-]{0,200} =(?: |$)/my;

/** qstat folds near column 79, so a shorter line was not folded. */
const FOLDED_LENGTH = 40;

const FULL_LINE = 78;

/** Moab's comments hold newlines, and Torque's note of a failed copy whole paragraphs. */
const PROSE_LINES = 40;

const FOLDED_OR_NOT_ASCII = /[\n\x80-\xff]/;

/** Folds fall in mid-word and in mid-character, so they are joined with nothing, as bytes. */
function unfold(written: ByteText): string {
  const value = trim(written);
  if (!FOLDED_OR_NOT_ASCII.test(value)) return value;
  if (!value.includes('\n')) return decode(value);
  return decode(value.replace(value.includes('\n\t') ? /\n+\t/g : /\n */g, ''));
}

export function isAttributeLine(head: string): boolean {
  ATTRIBUTE.lastIndex = 0;
  return ATTRIBUTE.test(head);
}

/** Values that a program wrote, in which a mark at the end of a line can only mean a cut. */
const STRUCTURED =
  /^(?:jobs|state|status|properties|resv|depend|exec_\w+|\w*select|resv_nodes|acl_\w+|max_\w+|resources_\w+\.\w+|Resource_List\.(?:select|nodes|place))$/;
/** A Torque node's status runs from `opsys` to `rectime`, or the other way, and is never folded. */
const WHOLE_STATUS =
  /= (?:rectime=.*,opsys=\w+(?:,arch=\w+)?\s*|(?:arch=\w+,)?opsys=.*,rectime=\d{10}\s*)$/;
const UNSPACED = /^(?:depend|exec_\w+|\w*select|resv_nodes)$/;
/** What less, nano, vim and people leave where they chop a line. */
const CHOP_MARK = /(?:\.\.\.\]?|(?<!<\w+)>|\$)\s*$/;
const ENDS_CHOP_MARK = new Uint8Array(256);
for (const mark of '.]>$') ENDS_CHOP_MARK[mark.charCodeAt(0)] = 1;

const forgedValues = new WeakMap<Output, Map<number, number>>();

function forgedValuesIn(output: Output): Map<number, number> {
  const values = forgedValues.get(output) ?? findForgedValues(output.text);
  forgedValues.set(output, values);
  return values;
}

const NONE = -1;

/** An attribute's line as far as its value, and what that was found to hold. */
interface LineStart {
  text: ByteText;
  key: number;
  indent: number;
  nameAt: number;
}

/** Reads the `name = value` lines of a long listing, one record at a time. */
export class AttributeLines {
  private readonly table: SpanTable;
  /** For each name, the line that last followed it. Records repeat their order, so that is tried first. */
  private readonly successors: (LineStart | undefined)[] = [];
  /** The width of the first attribute's indentation. Anything deeper continues a value. */
  private margin = 0;

  private readonly forged?: Map<number, number>;
  /** Where the first value was that had lost its end. Such values are left out. */
  choppedAt?: number;
  /** Whether a blank line closed the latest record. */
  isClosed = false;
  /** Nothing shows that the text goes on to the end of its last record. */
  isOpenEnded = false;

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
    if (block.lists === 'job') this.forged = forgedValuesIn(cursor.output);
  }

  read(): Fields {
    const { cursor, table } = this;
    cursor.skipBlankLines();
    this.measureIndent();
    this.margin = this.indent;
    this.isClosed = false;

    this.examine(NONE);
    const firstKey = this.key;
    while (this.key !== NONE) {
      const { key } = this;
      const name = table.keys[key] ?? '';
      const valueStart = this.textStart + name.length + ' ='.length;
      const forgedEnd = this.forged?.size ? this.forged.get(cursor.offset) : undefined;
      const isChopped = this.skipValue(key, name);
      if (forgedEnd !== undefined) this.skipForgedLines(key, forgedEnd);
      if (name === 'Variable_List') {
        // An environment holds secrets, and nothing that a diagnosis needs.
        skipEnvironment(cursor, valueStart + 1, this.block);
        this.examine(key);
      } else if (isChopped) {
        this.choppedAt ??= valueStart;
      } else if (!this.mayBeCutShort(name)) {
        table.add(key, valueStart, cursor.offset);
      }
      this.block.onValue?.({
        key: name,
        value: unfold(cursor.text.slice(valueStart, cursor.offset)),
        start: valueStart,
        end: cursor.offset,
        syntax: 'folded',
      });
      // A record whose header was lost must not add to the one before it.
      if (this.key === firstKey && key !== firstKey) break;
      if (this.key !== NONE) continue;
      this.isClosed = !cursor.atLastLine && cursor.head === '';
      // Forums put a blank line between any two lines, so one does not end a record by itself.
      cursor.skipBlankLines();
      this.examine(key);
      if (this.key === firstKey) break;
    }
    return table.endRecord();
  }

  private skipForgedLines(key: number, end: number): void {
    const { cursor, block } = this;
    if (end <= cursor.offset) return;
    const header = cursor.text.slice(cursor.offset, end).search(/^Job Id:/m);
    if (header !== -1) {
      const line = cursor.output.sourceLineAt(cursor.offset + header);
      block.warnings.push(`Line ${line} looks like a job, but is part of another job's attribute.`);
    }
    cursor.moveTo(end);
    this.examine(key);
  }

  /** Whether the text stops right after a value that may go on: in mid-line, or at a fold. */
  private mayBeCutShort(name: string): boolean {
    const { atEnd, text } = this.cursor;
    if (!atEnd || !this.isOpenEnded || name === 'state' || !STRUCTURED.test(name)) return false;
    const lastLine = text.slice(text.lastIndexOf('\n', text.length - 2) + 1);
    if (name === 'status' && WHOLE_STATUS.test(lastLine)) return false;
    const width = lastLine.replace('\t', ' '.repeat(8)).length;
    return !lastLine.endsWith('\n') || /[,+]\s*$/.test(lastLine) || width >= FULL_LINE;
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
    const { text, offset } = this.cursor;
    const expected = this.successors[previous + 1];
    // A slice that is compared whole is several times as quick as `startsWith`.
    if (expected && text.slice(offset, offset + expected.text.length) === expected.text) {
      this.indent = expected.indent;
      this.textStart = offset + expected.nameAt;
      this.key = this.isFold() ? NONE : expected.key;
    } else {
      this.measureIndent();
      this.key = this.isFold() ? NONE : this.keyAfter(previous);
    }
  }

  private isFold(): boolean {
    // A paste often loses the indentation of its first line only, so a little more is allowed.
    const isDeeper = this.indent > this.margin + (this.margin === 0 ? 5 : 2);
    // A fold starts with a tab or its eight spaces. Any other depth is a forum's doing.
    return isDeeper && (this.indent % 8 === 0 || this.margin >= 8);
  }

  private keyAfter(previous: number): number {
    const { cursor, textStart, indent } = this;
    const { text, offset } = cursor;
    ATTRIBUTE.lastIndex = textStart;
    if (!ATTRIBUTE.test(text)) return NONE;
    const nameEnd = text.indexOf(' ', textStart);
    const key = this.table.register(text.slice(textStart, nameEnd));
    const start = text.slice(offset, nameEnd + ' = '.length);
    // An empty value may end the line after the sign, and then this is no guide to the next.
    const line = { text: start, key, indent, nameAt: textStart - offset };
    if (start.endsWith(' = ')) this.successors[previous + 1] = line;
    return key;
  }

  /** Moves from a blank line to the fold after it, if a forum has parted that from its value. */
  private skipToFold(): boolean {
    const { cursor } = this;
    const next = cursor.text.slice(cursor.lineEnd + 1, cursor.lineEnd + 3);
    if (this.margin >= 8 || !/^\t\S/.test(next)) return false;
    cursor.advance();
    return true;
  }

  /** Moves past a value and its folds. Says whether any of its lines was chopped. */
  private skipValue(key: number, name: string): boolean {
    const { cursor } = this;
    let isChopped = false;
    for (let count = 0; ; count++) {
      const previousLength = cursor.lineEnd - cursor.offset;
      if (ENDS_CHOP_MARK[cursor.text.charCodeAt(cursor.lineEnd - 1)] === 1) {
        isChopped ||= STRUCTURED.test(name) && CHOP_MARK.test(cursor.line.slice(-40));
      }
      cursor.advance();
      this.examine(key);
      if (this.key !== NONE || cursor.atEnd) return isChopped;
      const isBlank = this.textStart >= cursor.lineEnd;
      if (!isBlank && cursor.text[cursor.offset] !== '\t' && isElision(cursor.line)) {
        return isChopped || (previousLength >= FULL_LINE - 8 && STRUCTURED.test(name));
      }
      if (this.indent > this.margin && (!isBlank || this.indent === 8)) continue;
      if (isBlank && previousLength >= FOLDED_LENGTH && this.skipToFold()) continue;
      const isProse = name === 'sched_hint' || (name === 'comment' && !isBlank);
      if (isProse && count < PROSE_LINES && !this.startsRecord(cursor)) continue;
      if (isBlank || previousLength < FOLDED_LENGTH || this.startsRecord(cursor)) return isChopped;
      // What a program wrote without spaces cannot go on in a line that has them.
      isChopped ||= UNSPACED.test(name) && cursor.head.includes(' ');
    }
  }
}
