import { decode } from '../evidence/byte-text';
import { AttributeLines, isAttributeLine } from './attribute-lines';
import type { Cursor, Format } from './cursor';
import type { Block, EntryKind } from './entry';
import { bareJobId } from './job-id';

interface Listing {
  format: string;
  kind: EntryKind;
  /** The first line of a record. Its first group is the record's name. */
  header: RegExp;
  /** For a header that could be any word: an attribute that one of the first few lines has. */
  telltale?: RegExp;
  /** Attributes that only a record with nothing filtered out has. */
  marksOfWhole: string[][];
}

const JOB_ATTRIBUTE =
  /^(Job_\w+|job_state|[cemqs]time|comment|substate|Exit_status|exec_\w+|Resource_List\.\S+|resources_used\.\S+|Hold_Types|run_count|depend) =/;
const NODE_ATTRIBUTE = /^(Mom|state|np|ntype|pcpus|jobs|resources_(available|assigned)\.\S+) =/;
const WHOLE_JOB = [['job_state', 'queue', 'Job_Owner', 'ctime']];
const WHOLE_NODE = [['state', 'ntype']];

const LISTINGS: Listing[] = [
  { format: 'qstat -f', kind: 'job', header: /^Job Id: ?(\d\S*)$/i, marksOfWhole: WHOLE_JOB },
  { format: 'qstat -Bf', kind: 'server', header: /^Server: (\S+)$/, marksOfWhole: [] },
  { format: 'qstat -Qf', kind: 'queue', header: /^Queue: (\S+)$/, marksOfWhole: [] },
  { format: 'pbs_rstat -f', kind: 'reservation', header: /^Resv ID: (\S+)$/, marksOfWhole: [] },
  { format: 'qmgr list', kind: 'server', header: /^Server (\S+)$/, marksOfWhole: [] },
  { format: 'qmgr list', kind: 'queue', header: /^Queue (\S+)$/, marksOfWhole: [] },
  { format: 'qmgr list', kind: 'scheduler', header: /^Sched (\S+)$/, marksOfWhole: [] },
  { format: 'qmgr list', kind: 'hook', header: /^Hook (\S+)$/, marksOfWhole: [] },
  { format: 'qmgr list', kind: 'resource', header: /^Resource (\S+)$/, marksOfWhole: [] },
  { format: 'qmgr list', kind: 'node', header: /^Node (\S+)$/, marksOfWhole: WHOLE_NODE },
  {
    // What a loop of `echo $id; qstat -f $id | grep ...` prints.
    format: 'qstat -f',
    kind: 'job',
    header: /^(\d+(?:\[\d*\])?(?:\.[\w.-]+)?):?$/,
    telltale: JOB_ATTRIBUTE,
    marksOfWhole: WHOLE_JOB,
  },
  {
    format: 'pbsnodes',
    kind: 'node',
    header: /^(\S{1,255})$/,
    telltale: NODE_ATTRIBUTE,
    marksOfWhole: WHOLE_NODE,
  },
];

function nameAt(cursor: Cursor, listing: Listing): string | undefined {
  const name = listing.header.exec(cursor.head)?.[1];
  if (name === undefined) return undefined;
  const next = cursor.ahead(listing.telltale ? 2 : 1);
  if (!isAttributeLine(next[0] ?? '')) return undefined;
  if (listing.telltale && !next.some((line) => listing.telltale?.test(line))) return undefined;
  return decode(name);
}

/** Within a record, a lone word is the next node's name only if a node's first attribute follows. */
function startsRecord(cursor: Cursor, listing: Listing): boolean {
  if (!listing.telltale) return listing.header.test(cursor.head);
  if (!listing.header.test(cursor.head)) return false;
  return listing.kind === 'job' || /^(Mom|state) =/.test(cursor.ahead(1)[0] ?? '');
}

function judgeWholeness(block: Block, listing: Listing): void {
  const isWhole = (index: number): boolean => {
    const entry = block.entries.at(index);
    return listing.marksOfWhole.every((keys) => keys.every((key) => entry?.fields.get(key)));
  };
  block.whole = isWhole(0);
  if (block.whole && !(isWhole(-1) && block.output.text.endsWith('\n'))) {
    // A paste need not end in a newline, but its last record has what the first has.
    block.fragment = !isWhole(-1) || block.entries.length > 1;
  }
}

function listingFormat(listing: Listing): Format {
  return (cursor) => {
    let name = nameAt(cursor, listing);
    if (name === undefined) return undefined;

    const block = cursor.startBlock(listing.format);
    block.lists = listing.kind;
    const lines = new AttributeLines(cursor, block, (at) => startsRecord(at, listing));
    while (name !== undefined) {
      const { offset } = cursor;
      cursor.advance();
      block.add(listing.kind, name, offset, lines.read());
      cursor.skipBlankLines();
      name = nameAt(cursor, listing);
    }
    judgeWholeness(block, listing);
    return block;
  };
}

/** The name of a job whose attributes were pasted without its id. */
export const UNNAMED_JOB = '?';

/** Attributes with no header, as `qstat -f 12 | grep comment` or `pbsnodes n1 | grep jobs` print. */
const headlessAttributes: Format = (cursor) => {
  const isJob = JOB_ATTRIBUTE.test(cursor.head);
  if (!isJob && !NODE_ATTRIBUTE.test(cursor.head)) return undefined;
  const [program = '', ...rest] = (cursor.command.split('|')[0] ?? '').trim().split(/\s+/);
  const names = rest.filter((word) => !word.startsWith('-')).map((word) => word.replace(/'/g, ''));
  const named = names.length === 1 ? names[0] : undefined;

  const ofNode = program.endsWith('pbsnodes');
  const jobId = named && program.endsWith('qstat') && bareJobId(named) ? named : UNNAMED_JOB;
  if (ofNode ? !named : !isJob) return undefined;

  const block = cursor.startBlock(ofNode ? 'pbsnodes' : 'qstat -f');
  block.fragment = true;
  const fields = new AttributeLines(cursor, block).read();
  block.add(ofNode ? 'node' : 'job', ofNode ? (named ?? '') : jobId, block.start, fields);
  return block;
};

/** A header and `name = value` lines: the long form of qstat, pbsnodes, qmgr and pbs_rstat. */
export const longListings: Format[] = [...LISTINGS.map(listingFormat), headlessAttributes];
