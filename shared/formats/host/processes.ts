import { decode } from '../../evidence/byte-text';
import type { Cursor, Format } from '../cursor';
import { type Block, fieldsAt } from '../entry';

const COLUMNS: Record<string, string> = {
  PID: 'pid',
  PPID: 'parent',
  USER: 'user',
  UID: 'user',
  STAT: 'state',
  S: 'state',
  ELAPSED: 'elapsed',
  WCHAN: 'waitsIn',
};

/** The columns of `ps aux` and `ps -ef`, for rows whose header went to grep. */
const HEADLESS: [RegExp, string][] = [
  [
    /^\S+ +\d+ +[\d.]+ +[\d.]+ +\d+ +\d+ +\S+ +[DIRSTZt]\S* /,
    'USER PID %CPU %MEM VSZ RSS TTY STAT START TIME COMMAND',
  ],
  [/^\S+ +\d+ +\d+ +\d+ +\S+ +\S+ +[\d-]+:\d\d:\d\d /, 'UID PID PPID C STIME TTY TIME CMD'],
];

function readRow(cursor: Cursor, block: Block, columns: string[]): boolean {
  const words = cursor.head.split(/\s+/);
  const last = columns.length - 1;
  const pid = words[columns.indexOf('PID')] ?? '';
  if (words.length < last || !/^\d+$/.test(pid)) return false;

  const cells = Object.fromEntries(
    columns.flatMap((column, index) => (COLUMNS[column] ? [[COLUMNS[column], words[index]]] : [])),
  );
  const command = decode(words.slice(last).join(' ')).replace(/^[|\\_ ]+/, '');
  block.add('process', pid, cursor.offset, fieldsAt(cursor.offset, { ...cells, command }));
  return true;
}

/** `ps`, with any columns, as long as the command is the last. */
export const processes: Format = (cursor) => {
  const { head } = cursor;
  const headed = /(^|\s)PID\s.*\b(COMMAND|CMD)$/.test(head);
  const header = headed ? head : HEADLESS.find(([row]) => row.test(head))?.[1];
  if (!header) return undefined;

  const block = cursor.startBlock('ps');
  block.lists = 'process';
  block.fragment = !headed || cursor.command.includes('|');
  const columns = header.split(/\s+/);
  if (headed) cursor.advance();
  while (!cursor.atEnd && readRow(cursor, block, columns)) cursor.advance();
  return block;
};
