/** Where a claim comes from: a line of an original file. */
export interface Proof {
  /** The file's path, relative to what was opened. */
  source: string;
  /** Counted from 1. Null when the whole file is the proof, as when it lacks something. */
  line: number | null;
  text: string;
  host?: string;
  /** When the output was captured, in epoch seconds. */
  capturedAt?: number;
}
