// Finds the lines of pastes, outputs and attributes in which a message may stand.
import { unique } from '../../base/collections';
import type { Cluster } from '../cluster';
import type { Job } from '../job';
import { decode } from '../../evidence/byte-text';
import type { Output } from '../../evidence/output';
import type { Proof } from '../../evidence/proof';
import { Cursor } from '../../formats/cursor';
import type { Block, EntryKind } from '../../formats/entry';
import { bareJobId } from '../../formats/job-id';
import { LOG_EXCERPT } from '../../formats/log-excerpt';
import { parseLogLine } from '../../formats/logs/parse-line';
import type { Reading } from '../../formats/read-output';
import { plainText } from '../../messages/plain-text';
import {
  commandRunIn,
  dialectOfText,
  frameOf,
  isAboutAnother,
  isAnothersLine,
  jobOfHeading,
  jobsIn,
  nodeIn,
  nodeOfHeading,
} from './frames';
import { type Piece, piecesAsPrinted, plainPiecesOf } from './posts/as-printed';
import type { Quote } from './quote';

/** Nobody pastes more. Of a longer output, the lines at each end are read. */
const LONGEST_PICKED = 256 * 1024;
/** A longer text is a file, which no editor or forum has rewritten. */
const LONGEST_POST = 32 * 1024;
const LINES_AT_EACH_END = 2000;
const MOST_JOBS = 5000;
/** With more jobs than this, a listing is the whole queue and no single case. */
const MOST_PICKED_JOBS = 20;
const WRAPPED_LINES = 2;
/** In place of an offset, for the line of the prompt. */
const AT_PROMPT = -1;

/** The blocks of these hold attributes, names and arguments, which are not messages. */
const FREE_TEXT: (EntryKind | undefined)[] = [
  undefined,
  'message',
  'host-fact',
  'maui-job',
  'maui-node',
  'maui-booking',
  'mom',
];
const SCRIPT = /\/hooks\/|\.(?:PY|py|SC|CF|HK|sh|cfg|conf)$|logue(?:\.\w+)*$|config$/;

interface Line extends Piece {
  offset: number;
}

function isPicked({ provenance, text }: Output): boolean {
  return provenance.capturedAt === undefined && text.length <= LONGEST_PICKED;
}

/** All the text of the paste that an output is part of. */
function pasteOf(output: Output): string {
  const { text } = output.source;
  return isPicked(output) && text.length <= LONGEST_PICKED ? text : '';
}

/** A paste that names just one job is about that job throughout. */
function soleJobOf(output: Output): string[] {
  const jobs = jobsIn(pasteOf(output));
  return jobs.length === 1 ? jobs : [];
}

function holdsFreeText(block: Block): boolean {
  // A collected tracejob only repeats the logs.
  if (block.format === LOG_EXCERPT) return block.output.provenance.stream === undefined;
  return FREE_TEXT.includes(block.lists ?? block.entries[0]?.kind);
}

function offsetsIn(blocks: Block[]): number[] {
  const offsets: number[] = [];
  for (const block of blocks) {
    const cursor = new Cursor(block.output);
    for (cursor.moveTo(block.start); cursor.offset < block.end; cursor.advance()) {
      offsets.push(cursor.offset);
    }
  }
  return offsets;
}

/** A fragment of a listing swallows whatever looks like an attribute, whoever's it is. */
function offsetsInFragments({ output, blocks }: Reading): number[] {
  if (!isPicked(output)) return [];
  return offsetsIn(blocks.filter((block) => block.fragment && !holdsFreeText(block)));
}

function offsetsOf({ blocks, unread }: Reading, more: Set<number>): number[] {
  const offsets = [...unread, ...more, ...offsetsIn(blocks.filter(holdsFreeText))];
  offsets.sort((a, b) => a - b);
  offsets.splice(LINES_AT_EACH_END, offsets.length - 2 * LINES_AT_EACH_END);
  return offsets;
}

function linesOf(reading: Reading, more: Set<number>): Line[] {
  const { output } = reading;
  const cursor = new Cursor(output);
  const isPost = isPicked(output) && output.source.text.length <= LONGEST_POST;
  const piecesOf = isPost ? piecesAsPrinted : plainPiecesOf;
  return offsetsOf(reading, more).flatMap((offset) => {
    cursor.moveTo(offset);
    return piecesOf(decode(cursor.head)).map((piece) => ({ ...piece, offset }));
  });
}

/** The MoM writes to an interactive job's terminal, so its message may stand where a command would. */
function afterPrompt({ provenance: { command = '' } }: Output): Line[] {
  return command.includes('=>> PBS:') ? [{ text: plainText(command), offset: AT_PROMPT }] : [];
}

function subjectsOfLine(text: string): Pick<Quote, 'jobs' | 'nodes' | 'host' | 'isOfNode'> {
  const record = parseLogLine(text, 0);
  const ownJob = record && bareJobId(record.object);
  const node = record?.objectClass === 'Node' ? record.object : nodeIn(text);
  return {
    jobs: ownJob ? [ownJob] : jobsIn(text).slice(0, 1),
    nodes: node ? [node] : [],
    host: record?.host,
    isOfNode: record?.kind === 'mom' || record?.kind === 'kernel' || /\bpbs_mom\b/.test(text),
  };
}

function aroundOf(output: Output): Pick<Quote, 'paste' | 'isForeign' | 'dialect' | 'command'> {
  const paste = pasteOf(output);
  return {
    paste,
    isForeign: isAboutAnother(paste),
    dialect: dialectOfText(paste),
    command: commandRunIn(paste),
  };
}

function quotesOfReading(reading: Reading): Quote[] {
  const { output } = reading;
  const { command = '', host } = output.provenance;
  if (command === '' && SCRIPT.test(output.source.path)) return [];
  const listed = new Set(offsetsInFragments(reading));
  const lines = [...afterPrompt(output), ...linesOf(reading, listed)];
  if (lines.length === 0) return [];

  const picked = isPicked(output);
  const around = aroundOf(output);

  const askedOf = /^(?:checkjob|tracejob|showstart)\b.* (\d+(?:\[\d+\])?)/.exec(command)?.[1];
  let job = askedOf ?? soleJobOf(output)[0];
  let node: string | undefined;
  let isUnderHeading = false;

  return lines.flatMap(({ text, written, offset }, index): Quote[] => {
    const heading = jobOfHeading(text);
    if (heading) [job, node] = [heading, undefined];
    isUnderHeading = heading !== undefined || (isUnderHeading && text !== '');
    node = nodeOfHeading(text) ?? node;
    if (text === '' || isAnothersLine(text)) return [];
    const frame = parseLogLine(text, 0) ? 'log' : frameOf(text);

    const own = subjectsOfLine(text);
    const after = lines.slice(index + 1, index + 1 + WRAPPED_LINES);
    const offsets = [offset, ...after.map((line) => line.offset)];
    const quote: Quote = {
      ...around,
      ...own,
      text,
      written,
      following: after.map((line) => line.text),
      // An attribute that no parser gave to its owner may be a user's own text.
      frame: listed.has(offset) ? 'prose' : frame,
      isPicked: picked,
      host: own.host ?? host,
      jobs: unique([isUnderHeading || own.jobs.length === 0 ? job : undefined, ...own.jobs]),
      nodes: own.nodes.length > 0 || !node ? own.nodes : [node],
      count: 1,
      proofs: (more = 0) =>
        offsets
          .slice(0, more + 1)
          .map((at) => (at === AT_PROMPT ? output.proofOfWhole() : output.proofAt(at))),
    };
    return [quote];
  });
}

function quotesOfJob(job: Job, picked: boolean): Quote[] {
  const keys = picked ? ['comment', 'sched_hint', 'Exit_status', 'exit_status'] : ['comment'];
  return keys.flatMap((key) => {
    const value = job.get(key);
    if (value === undefined) return [];
    return {
      text: /status$/.test(key) ? `${key}=${value}` : value,
      following: [],
      frame: 'command',
      isPicked: picked,
      jobs: job.isNamed ? [job.id] : soleJobOf(job.entry.block.output),
      nodes: job.shares.slice(0, 1).map((share) => share.node),
      count: 1,
      proofs: () => [job.proof(key)],
    };
  });
}

function quotesOfJobs({ jobs }: Cluster): Quote[] {
  const quotes: Quote[] = [];
  let read = 0;
  for (const job of jobs.values()) {
    const picked = jobs.size <= MOST_PICKED_JOBS && isPicked(job.entry.block.output);
    if (!picked && (job.isFinished || job.isOnNodes)) continue;
    if (++read > MOST_JOBS) break;
    quotes.push(...quotesOfJob(job, picked));
  }
  return quotes;
}

function quotesOfNodes({ nodes }: Cluster): Quote[] {
  return [...nodes.values()].flatMap((node) => {
    // A comment outlives its cause.
    const comment = node.isInService ? undefined : node.comment;
    const texts = { comment, status: node.isTorque ? node.status.get('message') : undefined };
    return Object.entries(texts).flatMap(([key, text]): Quote[] => {
      if (!text) return [];
      const proofs = (): Proof[] => [node.proof(key, 'note')];
      const about = { jobs: [], nodes: [node.name], isPicked: isPicked(node.entry.block.output) };
      return [{ ...about, text, following: [], frame: 'command', count: 1, proofs }];
    });
  });
}

/** Every line of a look, outside its logs, in which a message may stand. */
export function quotesOf(cluster: Cluster): Quote[] {
  return [
    ...cluster.readings.flatMap(quotesOfReading),
    ...quotesOfJobs(cluster),
    ...quotesOfNodes(cluster),
  ];
}

/** The requests that were typed at a paste's prompts. They hold no messages. */
export function promptsOf({ readings }: Cluster): Quote[] {
  return readings.flatMap(({ output }): Quote[] => {
    const { command = '' } = output.provenance;
    const paste = /\bq(?:sub|stat) /.test(command) ? pasteOf(output) : '';
    if (paste === '') return [];
    return [
      {
        paste,
        isForeign: isAboutAnother(paste),
        text: plainText(command),
        following: [],
        frame: 'command',
        isPicked: true,
        jobs: [],
        nodes: [],
        count: 1,
        proofs: () => [output.proofOfWhole()],
      },
    ];
  });
}
