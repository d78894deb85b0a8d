import type { ByteText } from '../byte-text';

/** A line on its way from the source to an output. A mend that leaves it alone returns it. */
export interface Line {
  readonly text: ByteText;
  /** Where it starts in the source, counted from 1. */
  readonly number: number;
  /** How many columns were cut from its left. They counted when it was wrapped. */
  readonly margin: number;
  /** It continues a value that a job's owner chose, so nothing in it can be trusted. */
  readonly inJobValue: boolean;
}

/** Tells the admin of a doubt. The cause is worded to follow "Line 12". */
export type Warn = (line: Line, cause: string) => void;

export function withText(line: Line, text: ByteText): Line {
  return text === line.text ? line : { ...line, text };
}

export function cutMargin(line: Line, columns: number): Line {
  if (columns === 0) return line;
  return { ...line, text: line.text.slice(columns), margin: line.margin + columns };
}

export function isBlank(line: Line): boolean {
  return !/[^ \t]/.test(line.text);
}

/** Gives `mend` each unbroken run of lines that pass `belongs`, and keeps the rest. */
export function mendRuns(
  lines: Line[],
  belongs: (line: Line) => boolean,
  mend: (run: Line[]) => Line[],
): Line[] {
  const result: Line[] = [];
  let run: Line[] = [];
  const flush = (): void => {
    if (run.length === 0) return;
    for (const line of mend(run)) result.push(line);
    run = [];
  };
  for (const line of lines) {
    if (belongs(line)) {
      run.push(line);
    } else {
      flush();
      result.push(line);
    }
  }
  flush();
  return result;
}
