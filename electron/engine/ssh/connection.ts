import type { ConnectionPlan } from '@shared/api/ssh';
import { type Link, SessionRefusedError, type Shell, type TerminalSize } from './link';
import type { Remote, RemoteProcess } from './remote';
import { Sessions } from './sessions';

/** One login, shared by terminals, collection and followed logs. */
export class Connection implements Remote {
  /** Settles when the link is gone, with the hop and the cause. */
  readonly ended: Promise<string>;
  private readonly sessions = new Sessions();
  private endedBecause?: string;

  constructor(
    /** As typed, with any user and port. */
    readonly target: string,
    readonly name: string,
    readonly plan: ConnectionPlan,
    private readonly link: Link,
  ) {
    this.ended = link.ended.then((cause) => (this.endedBecause ??= cause));
  }

  async exec(command: string, signal?: AbortSignal): Promise<RemoteProcess> {
    const process = await this.start(() => this.link.exec(command, signal), { signal });
    if (signal?.aborted) process.close();
    signal?.throwIfAborted();
    signal?.addEventListener('abort', process.close);
    void process.exit.then(() => signal?.removeEventListener('abort', process.close));
    return process;
  }

  shell(size: TerminalSize, command?: string): Promise<Shell> {
    return this.start(() => this.link.shell(size, command), { urgent: true });
  }

  async close(): Promise<void> {
    this.endedBecause ??= `${this.name}: disconnected.`;
    await this.link.close();
  }

  private async start<Session extends RemoteProcess | Shell>(
    begin: () => Promise<Session>,
    options: { signal?: AbortSignal; urgent?: boolean },
  ): Promise<Session> {
    try {
      return await this.sessions.start(async () => {
        if (this.endedBecause) throw new Error(this.endedBecause);
        return await begin();
      }, options);
    } catch (error) {
      if (this.endedBecause) throw new Error(this.endedBecause, { cause: error });
      if (!(error instanceof SessionRefusedError)) throw error;
      const cause = 'the server allows no more sessions on this connection (MaxSessions).';
      throw new Error(`${this.name}: ${cause} Close a terminal.`, { cause: error });
    }
  }
}
