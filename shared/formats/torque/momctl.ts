import { decode } from '../../evidence/byte-text';
import type { Format } from '../cursor';
import { fieldsAt } from '../entry';

const HOST = /^Host: ([^/\s]+)\/(\S+)\s+Version: (\S+)/;
const JOB = /^job\[(\S+)\]\s+state=(\S+)(?:.*sidlist=(\S*))?/;
const LABELLED = /^([\w /[\]]{1,40}):\s*(.*)$/;

/** `momctl -d`: what a MoM says of itself. */
export const momctl: Format = (cursor) => {
  const [, host, reportsAs, version] = HOST.exec(cursor.head) ?? [];
  if (!host) return undefined;

  const block = cursor.startBlock('momctl');
  block.dialect = 'torque';
  const fields = fieldsAt(cursor.offset, { reportsAs, version });
  block.add('mom', host, cursor.offset, fields);

  for (cursor.advance(); !cursor.atEnd && !HOST.test(cursor.head); cursor.advance()) {
    const { head, offset } = cursor;
    const [, id, state, sessions] = JOB.exec(head) ?? [];
    const [, label, value] = LABELLED.exec(head) ?? [];
    if (id) {
      block.add('mom-job', id, offset, fieldsAt(offset, { host, state, sessions }));
    } else if (label) {
      fields.set(label, { value: decode(value ?? ''), offset });
    } else if (head === 'diagnostics complete') {
      block.whole = true;
      cursor.advance();
      break;
    } else if (head !== '' && !head.startsWith('(use ')) {
      break;
    }
  }
  return block;
};
