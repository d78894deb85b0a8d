import { decode } from '../../evidence/byte-text';
import type { Cursor, Format } from '../cursor';
import type { Dialect } from '../dialect';
import { type Field, fieldsAt } from '../entry';

/** An entry of kind `setting` is named for its file, with one field for each setting. */
export type SettingsFile =
  | 'pbs.conf'
  | 'sched_config'
  | 'mom_priv/config'
  | 'maui.cfg'
  | 'vnodes'
  | 'dedicated_time'
  | 'holidays';

interface Settings {
  file: SettingsFile;
  dialect?: Dialect;
  /** A setting that no other file has. The first setting must be one. */
  telltale: RegExp;
  /** Its groups are the name and the value. */
  line: RegExp;
}

const DEDICATED_TIME = /^([\d/]{8,10} \d+:\d\d)\s+([\d/]{8,10} \d+:\d\d)$/;

const SETTINGS: Settings[] = [
  { file: 'pbs.conf', dialect: 'pbs', telltale: /^PBS_(?!O_)[A-Z_]+=/, line: /^(PBS_\w+)=(.*)$/ },
  {
    file: 'sched_config',
    dialect: 'pbs',
    telltale:
      /^(round_robin|by_queue|strict_ordering|help_starving_jobs|max_starve|backfill\w*|resources|preemptive_sched|\w+_sort_key|fair_share):\s/,
    // The scheduler needs no space after the colon, nor the colon itself.
    line: /^([a-z_]+(?=:\s)|[A-Za-z]+_[A-Za-z_]+|resources)(?::\s+|(?::|\s+)(?=[Tt]rue|[Ff]alse|["\d]))(.*)$/,
  },
  {
    file: 'dedicated_time',
    dialect: 'pbs',
    telltale: DEDICATED_TIME,
    line: DEDICATED_TIME,
  },
  {
    file: 'holidays',
    dialect: 'pbs',
    telltale: /^(HOLIDAYFILE_VERSION1|YEAR\s+\d{4}|[a-z]{3,6}day(\s+(\d\d:?\d\d|all|none)){2})$/,
    // A holiday is its day of the year, and then anything. A day's name is taken even if misspelt.
    line: /^(HOLIDAYFILE_VERSION1|YEAR|[a-z]{3,6}day|[A-Za-z]{4,10}(?=\s+(?:[\d:]{4,5}|all|none)(?:\s+(?:[\d:]{4,5}|all|none))?$)|\d{1,3}(?=\s+[A-Z]|$))\s*(.*)$/,
  },
  {
    file: 'vnodes',
    dialect: 'pbs',
    telltale: /^\$configversion /,
    line: /^(\$configversion|\S+: \S+) =? ?(.*)$/,
  },
  {
    file: 'mom_priv/config',
    telltale: /^\$(clienthost|pbsserver|logevent|usecp|restrict\w+|node_check_\w+|loglevel)\s/,
    line: /^(\$\w+)\s+(.*)$/,
  },
  {
    file: 'maui.cfg',
    dialect: 'torque',
    telltale: /^(SERVERHOST|ADMIN[1-3]|RMPOLLINTERVAL|(RM|SCHED|USER|ADMIN)CFG\[\S*\])\s/,
    line: /^([A-Z][A-Z\d]{3,}(?:\[\S*\])?)\s+(\S.*)$/,
  },
];

function atFirstLine({ text, offset }: Cursor): boolean {
  return offset < 100 && text.slice(0, offset).trim() === '';
}

function skipComments(cursor: Cursor): void {
  while (!cursor.atEnd && (cursor.head === '' || /^[#*]/.test(cursor.head))) cursor.advance();
}

function readSettings(cursor: Cursor, settings: Settings): Map<string, Field> {
  const fields = new Map<string, Field>();
  for (let match; (match = settings.line.exec(cursor.head)); skipComments(cursor)) {
    const [, key = '', written = ''] = match;
    const value = decode(written);
    const before = fields.get(key);
    const { offset } = before ?? cursor;
    fields.set(key, { value: before ? `${before.value}\n${value}` : value, offset });
    cursor.advance();
  }
  return fields;
}

const settingsFile: Format = (cursor) => {
  const block = cursor.startBlock('');
  // Only a file's opening comments are looked past: trying at each one would take quadratic time.
  if (atFirstLine(cursor)) skipComments(cursor);
  const settings = SETTINGS.find(({ telltale }) => telltale.test(cursor.head));
  if (!settings) return undefined;

  Object.assign(block, { format: settings.file, dialect: settings.dialect });
  block.add('setting', settings.file, cursor.offset, readSettings(cursor, settings));
  return block;
};

/** Torque's `server_priv/nodes`. It says what a node should be, not what it is now. */
const nodesFile: Format = (cursor) => {
  const line = /^(\S+) np=(\d+)\b(.*)$/;
  if (!line.test(cursor.head)) return undefined;
  const block = cursor.startBlock('server_priv/nodes');
  for (let match; (match = line.exec(cursor.head)); skipComments(cursor)) {
    const fields = fieldsAt(cursor.offset, { value: match[1], np: match[2] });
    block.add('host-fact', 'configured-node', cursor.offset, fields);
    cursor.advance();
  }
  return block;
};

/** PBS's fair-share tree. Its lines are too plain to be told by anything but the file's name. */
const resourceGroupLine: Format = (cursor) => {
  const { command, output, offset, cells } = cursor;
  if (!/\bresource_group$/.test(command || output.source.path)) return undefined;
  if (output.provenance.exit || !/^(\w|#$)/.test(cells)) return undefined;
  const block = cursor.startBlock('resource_group');
  block.dialect = 'pbs';
  // A collection leaves only the mark of a comment. One with its text may name people, and is not taken.
  if (cells !== '#') {
    const [entity, number, group, shares] = cells.split(' ');
    const fields = fieldsAt(offset, { entity, number, group, shares });
    block.add('host-fact', 'share-line', offset, fields);
  }
  cursor.advance();
  return block;
};

const serverName: Format = (cursor) => {
  if (!cursor.output.source.path.endsWith('/server_name')) return undefined;
  const block = cursor.startBlock('server_name');
  cursor.advance();
  return block;
};

export const settingsFormats: Format[] = [resourceGroupLine, settingsFile, nodesFile, serverName];
