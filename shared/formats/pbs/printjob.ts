import { AttributeLines } from '../attribute-lines';
import type { Format } from '../cursor';
import { fieldsAt } from '../entry';

const PREAMBLE = /^(-+|[a-z ]+:.*|(exits|momaddr|svraddr)\s.*|)$/;
const MOM_RECORD = /\.JB\b/;

/** A job's saved record. Read from a `.JB` file, it shows that this host's MoM holds the job. */
export const printjob: Format = (cursor) => {
  if (!/^-{20,}$/.test(cursor.head)) return undefined;
  const id = /^jobid:\s+(\S+)$/.exec(cursor.ahead(1)[0] ?? '')?.[1];
  if (!id) return undefined;

  const block = cursor.startBlock('printjob');
  if (MOM_RECORD.test(cursor.command)) {
    block.add('host-fact', 'saved-job', cursor.offset, fieldsAt(cursor.offset, { value: id }));
  }
  while (!cursor.atEnd && PREAMBLE.test(cursor.head)) cursor.advance();
  if (cursor.head === '--attributes--') {
    cursor.advance();
    new AttributeLines(cursor, block).read();
  }
  return block;
};
