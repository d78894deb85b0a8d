import { decode } from '../evidence/byte-text';
import type { Format } from './cursor';
import type { Dialect } from './dialect';
import { type EntryKind, fieldsAt } from './entry';
import type { Cells } from './table';

/** An output in which one line says one thing. */
export interface LineFormat {
  format: string;
  dialect?: Dialect;
  /** Its named groups become the entry's fields, with the whole line as `text`. */
  line: RegExp;
  /** Left out for a line that is understood and says nothing of use. */
  entry?: [kind: EntryKind, name: string];
  /** For a line too plain to be told by itself: the command, if one is known, must match. */
  command?: RegExp;
  /** The line must be all that the output holds. */
  alone?: boolean;
}

export function lineFormat(definition: LineFormat): Format {
  return (cursor) => {
    const match = definition.line.exec(cursor.head);
    if (!match) return undefined;
    const { command, offset } = cursor;
    const asked = definition.command?.test(command);
    if (!asked && definition.command && (command !== '' || !definition.alone)) return undefined;
    if (!asked && definition.alone && cursor.text.length > cursor.line.length + 2) return undefined;

    const block = cursor.startBlock(definition.format);
    block.dialect = definition.dialect;
    if (definition.entry) {
      const cells: Cells = { ...match.groups, text: decode(cursor.head) };
      block.add(...definition.entry, offset, fieldsAt(offset, cells));
    }
    cursor.advance();
    return block;
  };
}
