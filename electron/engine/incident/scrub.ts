import { withoutEnvironments } from '@shared/formats/secrets';

/** Where a job or a log record starts, the surest sign first. No environment spans one. */
const RECORD_STARTS = [
  /\n(?=Job Id: )/g,
  /(?=<Job>)/g,
  /\n(?=[ \t]+"\d[^"\n]*":\s*\{)/g,
  /\n(?=\d\d\/\d\d|\d{4}-\d\d|[A-Z][a-z]{2} +\d)/g,
];

/** Text with no such records is cut at any line, rather than held whole. */
const MOST_HELD = 64 * 2 ** 20;

function lastRecordStart(text: string): number | undefined {
  for (const start of RECORD_STARTS) {
    const last = [...text.matchAll(start)].at(-1);
    if (last) return last.index + last[0].length;
  }
  return undefined;
}

/** Takes job environments out of a file of any size, a few whole records at a time. */
export async function* scrub(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const scrubbed = (text: string): Buffer => Buffer.from(withoutEnvironments(text), 'latin1');
  let held = '';
  for await (const chunk of chunks) {
    const text = chunk.toString('latin1');
    const cut =
      lastRecordStart(text) ?? (held.length > MOST_HELD ? text.lastIndexOf('\n') + 1 : undefined);
    if (cut === undefined) held += text;
    else {
      yield scrubbed(held + text.slice(0, cut));
      held = text.slice(cut);
    }
  }
  yield scrubbed(held);
}
