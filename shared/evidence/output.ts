import { type ByteText, decode } from './byte-text';
import { LineIndex } from './line-index';
import type { Proof } from './proof';

/** What is known about how some text came to be. Any of it may be missing. */
export interface Provenance {
  host?: string;
  /** Who ran it. An ordinary user may not see every job. */
  user?: string;
  command?: string;
  /** Epoch seconds. */
  capturedAt?: number;
  exit?: number;
  /** Set when the text is exactly what one command wrote, so it holds no prompts. */
  stream?: 'stdout' | 'stderr';
  /** For a command that printed nothing, and so has no file: its row in commands.tsv. */
  listedAt?: Proof;
}

/** One file as it was given to us. */
export class Source {
  readonly lines: LineIndex;

  constructor(
    readonly path: string,
    readonly text: ByteText,
  ) {
    this.lines = new LineIndex(text);
  }
}

/** The longest quotation in a proof. Environment dumps run to thousands of characters. */
const QUOTE_LENGTH = 1000;

/** What one command printed, or what one file holds: mended, with a way back to its source. */
export class Output {
  private readonly lines: LineIndex;

  constructor(
    readonly source: Source,
    readonly provenance: Provenance,
    readonly text: ByteText = source.text,
    /** For each line of `text`, its line in the source. Left out when they are the same. */
    private readonly sourceLines?: readonly number[],
    /** The source line of the prompt that started this output, in a pasted session. */
    private readonly promptLine?: number,
  ) {
    this.lines = text === source.text ? source.lines : new LineIndex(text);
  }

  sourceLineAt(offset: number): number {
    const line = this.lines.lineAt(offset);
    if (!this.sourceLines) return line;
    return this.sourceLines[line - 1] ?? this.sourceLines.at(-1) ?? this.promptLine ?? 1;
  }

  /** The original line that holds this offset of `text`. */
  proofAt(offset: number): Proof {
    return this.text === '' ? this.proofOfWhole() : this.quote(this.sourceLineAt(offset));
  }

  /** The output as a whole, to prove what it lacks. */
  proofOfWhole(): Proof {
    if (this.promptLine !== undefined) return this.quote(this.promptLine);
    const { host, capturedAt, command, listedAt } = this.provenance;
    if (listedAt) return { ...listedAt, host, capturedAt };
    return { source: this.source.path, line: null, text: command ?? '', host, capturedAt };
  }

  private quote(line: number): Proof {
    const { host, capturedAt } = this.provenance;
    const text = decode(this.source.lines.lineText(line).slice(0, QUOTE_LENGTH));
    return { source: this.source.path, line, text, host, capturedAt };
  }
}
