import { decode } from '../../evidence/byte-text';
import type { Cursor, Format } from '../cursor';
import type { Field } from '../entry';

const HEADER = /^(?:checking )?job (\S+)(?: \(RM job '[^']*'\))?$/;
const NODE_VERDICT = /^(\S+)\s+(?:rejected ?: (.*)|(accepted|available) ?:.*)$/;
const OWN_LINE =
  /^([A-Z][\w /[\]-]{0,40}:|Req\[|\(|\[|\)|Reservation '|job |cannot |Node Availability|Detailed Node|idle procs|Available )/;

/** Items are found in the whole text, since several share a line and mailers reflow them. */
const ITEMS: Record<string, RegExp> = {
  State: /^State: (\w+)/m,
  user: /^Creds:.*\buser:(\S+)/m,
  group: /^Creds:.*\bgroup:(\S+)/m,
  class: /^Creds:.*\bclass:(\S+)/m,
  WCLimit: /^WallTime: +\S+ of (\S+)/m,
  Tasks: /^Total (?:Requested )?Tasks: (\d+)/m,
  Features: /\bFeatures: +(\S+)/,
  'Dedicated Resources Per Task': /^Dedicated Resources Per Task: (.*)/m,
  'Allocated Nodes': /^Allocated Nodes:\s+((?:\[[^\]\s]+\]\s{0,2})+)/m,
  HostList: /^HostList: *\n? *\[([^:\]]+)/m,
  StartCount: /\bStartCount: +(\d+)/,
  Reservation: /^Reservation '[^']*' \( *(\S+) ->/m,
  Deferred: /^job is deferred\. +Reason: +(.*)/m,
  Holds: /^Holds: +(.*)/m,
  Messages: /^Messages?(?:\[\d+\])?:? +([^]{1,2000}?)(?=\nPE:|\n\n|\n[A-Z]\w+:|$(?![^]))/m,
  PE: /\bPE: +([\d.]+)/,
  'Rejection Reasons': /^(?:Rejection Reasons|Node Rejection Summary): (.*)/m,
  Verdict: /\b((?:job can(?:not)? run in partition|cannot select job) .*)/,
  Blocked: /^BLOCK MSG: (.*)|\b(job \S+ violates .*)/m,
};

function jobAt(cursor: Cursor): string | undefined {
  const id = HEADER.exec(cursor.head)?.[1];
  return id && cursor.ahead(2).some((line) => line.startsWith('State:')) ? id : undefined;
}

/** Moves to the first paragraph that is not checkjob's. */
function skipRecord(cursor: Cursor, fields: Map<string, Field>): void {
  let startsParagraph = false;
  for (cursor.advance(); !cursor.atEnd && !jobAt(cursor); cursor.advance()) {
    const { head, offset } = cursor;
    const [, node, reason, accepted] = NODE_VERDICT.exec(head) ?? [];
    if (node) fields.set(`node.${node}`, { value: reason ?? accepted ?? '', offset });
    else if (head !== '' && startsParagraph && !OWN_LINE.test(head)) return;
    else if (head.startsWith('checking node ')) return;
    startsParagraph = head === '';
  }
}

export const checkjob: Format = (cursor) => {
  const id = jobAt(cursor);
  if (!id) return undefined;

  const block = cursor.startBlock('checkjob');
  block.dialect = 'torque';
  const fields = new Map<string, Field>();
  skipRecord(cursor, fields);

  const text = cursor.text.slice(block.start, cursor.offset);
  for (const [key, pattern] of Object.entries(ITEMS)) {
    const match = pattern.exec(text);
    if (!match) continue;
    const value = decode(match[1] ?? match[2] ?? '').replace(/\s+/g, ' ');
    fields.set(key, { value: value.trim(), offset: block.start + match.index });
  }
  block.add('maui-job', id, block.start, fields);
  return block;
};
