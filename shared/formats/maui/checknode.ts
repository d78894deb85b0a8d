import { decode } from '../../evidence/byte-text';
import type { Cursor, Format } from '../cursor';
import { type Block, type Field, fieldsAt } from '../entry';

const HEADER = /^(?:checking )?node (\S+)$/;
const LABELLED = /^([A-Za-z][\w ()[\]*/]{0,30}):\s*(.*)$/;
const MAUI_BOOKING = /^(?<type>Job|User) '(?<name>[^']+)'\(x(?<tasks>\d+)\)\s+(?<times>.*)$/;
const MOAB_BOOKING =
  /^(?<name>\S+)x(?<tasks>\d+)\s+(?<type>Job|User)(?::(?<state>\w+))?\s+(?<times>.*)$/;
const TIMES = /^(\S+)\s+->\s+\S+\s+\(\s*(\S+)\)/;
const OTHER_LINE = /^(Blocked Resources@|RM\[|---$|(\S*\d+:\d+\]|\[|\()\S*)/;

/** Moab's names for what Maui calls otherwise. */
const LABELS: Record<string, string> = { Jobs: 'JobList' };

function addBooking(cursor: Cursor, block: Block, node: string): boolean {
  const cells = (MAUI_BOOKING.exec(cursor.head) ?? MOAB_BOOKING.exec(cursor.head))?.groups;
  if (!cells?.name) return false;
  const [, start, duration] = TIMES.exec(cells.times ?? '') ?? [];
  const { type, state, tasks } = cells;
  const fields = fieldsAt(cursor.offset, { node, type, state, tasks, start, duration });
  block.add('maui-booking', cells.name, cursor.offset, fields);
  return true;
}

function addLabelled(cursor: Cursor, fields: Map<string, Field>): boolean {
  const [, written, text = ''] = LABELLED.exec(cursor.head) ?? [];
  if (!written) return false;
  const label = written.replace(/ +/g, ' ');
  const set = (key: string, value: string | undefined): void => {
    if (value !== undefined) fields.set(key, { value: decode(value), offset: cursor.offset });
  };

  if (label === 'State' || label === 'Expected State') {
    set(label, text.split(' ')[0]);
    set('In state for', /current state for (\S+)\)/.exec(text)?.[1]);
  } else if (label === 'Speed') {
    set('Load', /Load:\s*(\S+)/.exec(text)?.[1]);
  } else if (label === 'Features') {
    set(label, text.replace(/\[NONE\]|^\[|\]$/g, '').replaceAll('][', ','));
  } else {
    const key = LABELS[label] ?? label;
    const before = fields.get(key)?.value;
    set(key, before === undefined ? text : `${before.slice(0, 1000)}; ${text}`);
  }
  return true;
}

function nodeAt(cursor: Cursor): string | undefined {
  const name = HEADER.exec(cursor.head)?.[1];
  return name && cursor.ahead(1)[0]?.startsWith('State:') ? name : undefined;
}

export const checknode: Format = (cursor) => {
  if (!nodeAt(cursor)) return undefined;
  const block = cursor.startBlock('checknode');
  Object.assign(block, { lists: 'maui-node', dialect: 'torque', whole: true });

  for (let name; (name = nodeAt(cursor));) {
    const fields = new Map<string, Field>();
    block.add('maui-node', name, cursor.offset, fields);
    for (cursor.advance(); !cursor.atEnd; cursor.advance()) {
      if (cursor.head === '' || addBooking(cursor, block, name)) continue;
      if (OTHER_LINE.test(cursor.head) || addLabelled(cursor, fields)) continue;
      break;
    }
  }
  return block;
};
