import type { SourceSummary } from '@shared/api/model';
import { sum } from '@shared/base/collections';
import { type Answer, type Batch, type Outline, outlineOf } from '@shared/cluster/looks/answer';
import { partsOf } from '@shared/cluster/looks/parts';
import type { Reading } from '@shared/formats/read-output';
import type { EvidenceFile } from '../intake/evidence-file';
import { readEvidenceFile, type ReadFile } from './read-file';
import { RecentlyUsed } from './recently-used';
import { summariseSource } from './sources';

/** The parsed text that stays in memory, unless one capture alone is larger. */
const BYTES_KEPT = 256 * 2 ** 20;

/** What a record's objects take beside its text. */
const BYTES_PER_ENTRY = 400;

/** A file that has been read. Its `readings` are parsed again if they have left memory. */
export interface HeldFile extends ReadFile {
  summary: SourceSummary;
  /** Whether it is a log, or holds an output in a known format. */
  isRecognised: boolean;
  answers: Answer[];
  batch?: Batch;
  /** About how many bytes it takes when parsed. */
  weight: number;
}

interface Parsed {
  readings: Reading[];
  parts: Reading[][];
}

function weightOf({ readings }: Parsed): number {
  const entries = readings.flatMap(({ blocks }) => blocks.map((block) => block.entries.length));
  return sum(readings.map(({ output }) => output.text.length)) + sum(entries) * BYTES_PER_ENTRY;
}

function parsedOf({ readings }: ReadFile): Parsed {
  return { readings, parts: readings.map(partsOf) };
}

/** A string that was cut from a file's text would keep all of that text in memory. */
export function detached<Value>(value: Value): Value {
  return structuredClone(value);
}

/** Reads files, and keeps the text of only those that were used last. */
export class HeldFiles {
  private readonly parsed = new RecentlyUsed<EvidenceFile, Parsed>(BYTES_KEPT, 1);
  private capture = { name: '', weight: 0 };

  /** `batch` is set if a collection took the file along with others. */
  read(file: EvidenceFile, spool: string, batch: Batch | undefined): HeldFile {
    const read = readEvidenceFile(file, spool);
    const parsed = parsedOf(read);
    const weight = weightOf(parsed);
    this.fitCapture(file.capture, weight);
    this.parsed.set(file, parsed, weight);

    const outlines = parsed.parts.map((parts) =>
      parts.map((part, at) => outlineOf(part, at === 0)),
    );
    const isRecognised =
      read.logs.length > 0 || read.readings.some(({ blocks }) => blocks.length > 0);
    const summary = summariseSource(read);
    if (outlines.flat().some(({ changes }) => changes.length > 0)) {
      summary.format ??= 'text with commands';
    }
    const kept = { ...read, file: undefined, readings: [], summary };
    return this.hold(
      { ...detached(kept), file, weight, isRecognised },
      detached(outlines),
      spool,
      batch,
    );
  }

  keepOnly(files: HeldFile[]): void {
    this.parsed.keepOnly(new Set(files.map(({ file }) => file)));
  }

  /** Apart from `read`, so that its closures hold nothing that was parsed. */
  private hold(
    known: Omit<HeldFile, 'answers'>,
    outlines: Outline[][],
    spool: string,
    batch: Batch | undefined,
  ): HeldFile {
    const { file } = known;
    const parsed = (): Parsed => this.parsed.get(file) ?? this.readAgain(known, spool);
    const answers = outlines.flatMap((parts, output) =>
      parts.map((outline, part): Answer => {
        const read = (): Reading => parsed().parts[output]?.[part] as Reading;
        return { ...outline, capture: file.capture, batch, read };
      }),
    );
    return {
      ...known,
      answers,
      batch,
      get readings() {
        return outlines.length > 0 ? parsed().readings : [];
      },
    };
  }

  private readAgain({ file, weight }: Pick<HeldFile, 'file' | 'weight'>, spool: string): Parsed {
    const parsed = parsedOf(readEvidenceFile(file, spool));
    if (weightOf(parsed) !== weight || parsed.readings.length === 0) {
      throw new Error(`${file.path} has changed or gone since it was opened. Open it again.`);
    }
    this.parsed.set(file, parsed, weight);
    return parsed;
  }

  /** A capture's files are used together, so none of them may push out another. */
  private fitCapture(name: string, weight: number): void {
    const before = name === this.capture.name ? this.capture.weight : 0;
    this.capture = { name, weight: before + weight };
    this.parsed.makeRoomFor(this.capture.weight * 1.25);
  }
}
