import { createReadStream } from 'node:fs';
import { text as readAll } from 'node:stream/consumers';
import type { SourcePage, SourceSummary } from '@shared/api/model';
import { unique } from '@shared/base/collections';
import { coverageOf } from '@shared/cluster/coverage';
import { LOG_EXCERPT } from '@shared/formats/log-excerpt';
import type { ReadFile } from './read-file';

/** By their numbers in the file. One line may be read for many hosts, and counts once. */
export function unreadLineNumbers({ readings, unreadInLog }: ReadFile): number[] {
  const lines = readings.flatMap(({ output, unread }) =>
    unread.map((offset) => output.sourceLineAt(offset)),
  );
  return unreadInLog ?? unique(lines);
}

export function summariseSource(read: ReadFile): SourceSummary {
  const { file, readings, logs, problems } = read;
  const blocks = readings.flatMap((reading) => reading.blocks);
  const formats = unique([
    ...blocks.map(({ format }) => format).filter((format) => format !== LOG_EXCERPT),
    ...logs.map(({ kind }) => (kind === 'mixed' ? 'tracejob or log lines' : `${kind} log`)),
  ]);
  const listings = blocks.filter(({ lists }) => lists === 'node' || lists === 'job');
  const { host, command, capturedAt, exit } = file.provenance;
  const hosts = unique([...readings.map(({ output }) => output.provenance.host), logs[0]?.host]);
  return {
    path: file.path,
    format: formats.join(', ') || null,
    host: host ?? (hosts.join(', ') || null),
    command,
    capturedAt,
    exit,
    size: file.size,
    unreadLines: unreadLineNumbers(read).length,
    partial: listings.length > 0 && listings.every((block) => coverageOf(block) === 'some'),
    problems,
  };
}

/** Every so many lines of a file, the byte at which that line starts. */
const STRIDE = 1000;
const LONGEST_SHOWN = 10_000;

interface LineStops {
  offsets: number[];
  lineCount: number;
  lineEnd: string;
}

const stopsByFile = new WeakMap<ReadFile, Promise<LineStops>>();

async function findStops(file: string, lineEnd = '\n'): Promise<LineStops> {
  const offsets = [0];
  const code = lineEnd.charCodeAt(0);
  let [position, newlines, lastByte] = [0, 0, code];
  for await (const chunk of createReadStream(file, { highWaterMark: 1 << 20 })) {
    const bytes = chunk as Buffer;
    for (let at = bytes.indexOf(code); at !== -1; at = bytes.indexOf(code, at + 1)) {
      if (++newlines % STRIDE === 0) offsets.push(position + at + 1);
    }
    position += bytes.length;
    lastByte = bytes.at(-1) ?? lastByte;
  }
  // As in proofs, a carriage return ends a line only in a file that has no newline.
  if (newlines === 0 && lineEnd === '\n') return findStops(file, '\r');
  return { offsets, lineEnd, lineCount: newlines + (lastByte === code ? 0 : 1) };
}

/** Some lines of a file as it was given, for the viewer. */
export async function sourcePage(read: ReadFile, from: number, count: number): Promise<SourcePage> {
  if (!read.file.file || read.file.size === 0) return { from, lines: [], lineCount: 0, unread: [] };
  const stops = stopsByFile.get(read) ?? findStops(read.file.file);
  stopsByFile.set(read, stops);
  const { offsets, lineCount, lineEnd } = await stops;

  const last = Math.min(from + count - 1, lineCount);
  const start = offsets[Math.floor((from - 1) / STRIDE)];
  if (start === undefined || last < from) return { from, lines: [], lineCount, unread: [] };
  const end = offsets[Math.ceil(last / STRIDE)];
  const text = await readAll(createReadStream(read.file.file, { start, end }));
  const lines = text.split(lineEnd).map((line) => line.replace(/\r$/, '').slice(0, LONGEST_SHOWN));
  const skipped = (from - 1) % STRIDE;
  const unread = unreadLineNumbers(read).filter((line) => line >= from && line <= last);
  return { from, lines: lines.slice(skipped, skipped + last - from + 1), lineCount, unread };
}
