import { withoutEnvironments } from '@shared/formats/secrets';

/** A smaller file is scrubbed whole, so no line that a job forged can be taken for a boundary. */
const LEAST_HELD = 8 * 2 ** 20;
/** Text with no records is cut at any line, rather than held whole. */
const MOST_HELD = 64 * 2 ** 20;

const XML_JOB = /(?=<Job>)/g;
const JSON_JOB = /\n(?=[ \t]+"\d[^"\n]*":\s*\{)/g;
const TEXT_JOB = /\n\r?\n(?=Job Id: )/g;
const LOG_RECORD = /\n(?=\d\d\/\d\d|\d{4}-\d\d|[A-Z][a-z]{2} +\d)/g;

/** Where a record starts in a file that begins like this. No environment spans such a place. */
function recordStartIn(head: string): RegExp {
  if (/^\s*<[?A-Z]/.test(head)) return XML_JOB;
  if (/^\s*\{/.test(head)) return JSON_JOB;
  return /^Job Id: /m.test(head) ? TEXT_JOB : LOG_RECORD;
}

function lastCut(text: string, start: RegExp): number | undefined {
  const last = [...text.matchAll(start)].at(-1);
  return last && last.index + last[0].length;
}

/** Takes job environments out of a file of any size, some whole records at a time. */
export async function* scrub(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const scrubbed = (text: string): Buffer => Buffer.from(withoutEnvironments(text), 'latin1');
  let recordStart: RegExp | undefined;
  let held = '';
  for await (const chunk of chunks) {
    const text = chunk.toString('latin1');
    recordStart ??= recordStartIn(text.slice(0, 1000));
    const boundary = held.length > MOST_HELD ? /\n/g : recordStart;
    const cut = held.length > LEAST_HELD ? lastCut(text, boundary) : undefined;
    if (cut === undefined) held += text;
    else {
      yield scrubbed(held + text.slice(0, cut));
      held = text.slice(cut);
    }
  }
  yield scrubbed(held);
}
