import type { Readable, Writable } from 'node:stream';

export interface RemoteProcess {
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
  /** Null if it ended with no status, as when the link dropped. Never rejects. */
  exit: Promise<number | null>;
  /** Gives up on the process and frees its channel. It is not killed: it sees its pipes close. */
  close(): void;
}

/** A host that we are logged in to, whatever carries the commands there. */
export interface Remote {
  /** The name that the admin typed. */
  readonly name: string;
  /**
   * Hands the command to the login shell, which may be tcsh. Waits for a free channel.
   * The signal ends the wait, and later closes the process.
   */
  exec(command: string, signal?: AbortSignal): Promise<RemoteProcess>;
}
