import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readFileSync, readSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Source } from '@shared/evidence/output';
import { needsMending, splitSession } from '@shared/evidence/split-session';
import type { Block } from '@shared/formats/entry';
import { shortHost } from '@shared/formats/host-name';
import { LOG_EXCERPT } from '@shared/formats/log-excerpt';
import { type SniffedLog, sniffLog } from '@shared/formats/logs/sniff';
import { type Reading, readOutput } from '@shared/formats/read-output';
import type { EvidenceFile } from '../intake/evidence-file';
import type { LogFile } from '../logs/log-file';

const HEAD_BYTES = 64 * 1024;

/** The longest string that V8 holds is just under 512 MB. Logs are never held, and have no limit. */
const LARGEST_OUTPUT = 500 * 1024 ** 2;

/** Below this, even a file that starts as a log is searched for other outputs. */
const SMALL_LOG = HEAD_BYTES;

/** What one file of evidence turned out to hold. */
export interface ReadFile {
  file: EvidenceFile;
  readings: Reading[];
  logs: (LogFile & Pick<SniffedLog, 'dialect' | 'version'>)[];
  problems: string[];
}

function readHead(file: string): string {
  const head = Buffer.allocUnsafe(HEAD_BYTES);
  const descriptor = openSync(file, 'r');
  try {
    return head.toString('latin1', 0, readSync(descriptor, head));
  } finally {
    closeSync(descriptor);
  }
}

function logOf(
  file: EvidenceFile,
  sniffed: SniffedLog,
  shownOn?: string,
): ReadFile['logs'][number] {
  const host = sniffed.host ?? shownOn;
  return {
    ...sniffed,
    path: file.path,
    file: file.file,
    size: file.size,
    host: host && shortHost(host),
    capture: file.capture,
    seenAt: file.provenance.capturedAt ?? file.modifiedAt,
  };
}

/** Copies log lines that stand amid other text to a file of their own, to be read as any log. */
function liftExcerpt(file: EvidenceFile, blocks: Block[], spool: string): ReadFile['logs'] {
  const lines: string[] = [];
  const sourceLines: number[] = [];
  for (const { output, start, end } of blocks) {
    let offset = start;
    for (const line of output.text.slice(start, end).replace(/\n$/, '').split('\n')) {
      lines.push(line.replace(/^ {1,7}(?=\S)/, ''));
      sourceLines.push(output.sourceLineAt(offset));
      offset += line.length + 1;
    }
  }
  const text = `${lines.join('\n')}\n`;
  const sniffed = sniffLog(text.slice(0, HEAD_BYTES));
  if (!sniffed) return [];

  const copy = path.join(spool, `excerpt-${randomUUID()}`);
  writeFileSync(copy, text, { encoding: 'latin1', mode: 0o600 });
  const log = logOf(file, sniffed, blocks[0]?.output.provenance.host);
  return [
    { ...log, file: copy, size: text.length, excerpt: { sourceFile: file.file, sourceLines } },
  ];
}

/** One excerpt for each daemon that an output quotes, so that each gets its own lane. */
function excerptsOf(file: EvidenceFile, { blocks }: Reading, spool: string): ReadFile['logs'] {
  const byKind = new Map<string | undefined, Block[]>();
  for (const block of blocks.filter(({ format }) => format === LOG_EXCERPT)) {
    const head = block.output.text.slice(block.start, Math.min(block.end, block.start + 4096));
    const kind = sniffLog(head)?.kind;
    byKind
      .set(kind, byKind.get(kind) ?? [])
      .get(kind)
      ?.push(block);
  }
  return [...byKind.values()].flatMap((group) => liftExcerpt(file, group, spool));
}

function readText(file: EvidenceFile, spool: string): ReadFile {
  const text = file.size === 0 ? '' : readFileSync(file.file, 'latin1');
  const { outputs, warnings } = splitSession(new Source(file.path, text), file.provenance);
  const readings = outputs.map(readOutput);
  const doubts = readings.flatMap(({ blocks }) => blocks.flatMap((block) => block.warnings));
  return {
    file,
    readings,
    logs: readings.flatMap((reading) => excerptsOf(file, reading, spool)),
    problems: [...(file.problem ? [file.problem] : []), ...warnings, ...doubts],
  };
}

/** A small file that starts with log lines may be a paste that goes on with something else. */
function holdsOnlyLog(file: EvidenceFile, head: string): boolean {
  if (file.size > SMALL_LOG) return !needsMending(head) || file.size > LARGEST_OUTPUT;
  if (needsMending(head)) return false;
  const { outputs } = splitSession(new Source(file.path, head), file.provenance);
  const blocks = outputs.flatMap((output) => readOutput(output).blocks);
  return outputs.length === 1 && !blocks.some((block) => block.lists ?? block.entries.length > 1);
}

export function readEvidenceFile(file: EvidenceFile, spool: string): ReadFile {
  const nothing = { file, readings: [], logs: [], problems: file.problem ? [file.problem] : [] };
  const isSilentCommand = file.size === 0 && file.provenance.command !== undefined;
  if (isSilentCommand) return readText(file, spool);
  if (!file.file || file.size === 0) return nothing;

  try {
    const head = readHead(file.file);
    const sniffed = sniffLog(head);
    if (sniffed && holdsOnlyLog(file, head)) {
      return { ...nothing, logs: [logOf(file, sniffed, file.provenance.host)] };
    }
    if (file.size <= LARGEST_OUTPUT) return readText(file, spool);
    return {
      ...nothing,
      problems: ['is over the limit of 500 MB for a file that is not a log'],
    };
  } catch (error) {
    if (!(error instanceof Error && 'code' in error)) throw error;
    return { ...nothing, problems: [`cannot be read: ${error.message}`] };
  }
}
