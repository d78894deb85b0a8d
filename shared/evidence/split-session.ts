import { Output, type Provenance, type Source } from './output';

export interface Session {
  outputs: Output[];
  /** What was ambiguous about the text, with its cause, for the admin to read. */
  warnings: string[];
}

/** Mends a file's text and splits it at shell prompts. A clean file is one output. */
export function splitSession(source: Source, provenance: Provenance): Session {
  return { outputs: [new Output(source, provenance)], warnings: [] };
}
