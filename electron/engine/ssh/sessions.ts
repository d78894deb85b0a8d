import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { SessionRefusedError } from './link';

interface Session {
  exit: Promise<unknown>;
  close(): void;
}

/** One under sshd's default MaxSessions, since it frees a session a moment after we see it end. */
export const MOST_SESSIONS = 9;

/** A refusal that lasts this long, with no session of ours to wait for, will not pass. */
const REFUSED_MS = 5000;
const FIRST_RETRY_MS = 25;
const SLOWEST_RETRY_MS = 1000;

/** Shares out a connection's sessions. The server does not say its limit: it only refuses. */
export class Sessions {
  private taken = 0;
  private open = 0;
  private readonly waiting: EventEmitter[] = [];

  /** An urgent session goes to the front of the queue, and does not wait long for the server. */
  async start<Started extends Session>(
    begin: () => Promise<Started>,
    { signal, urgent = false }: { signal?: AbortSignal; urgent?: boolean },
  ): Promise<Started> {
    await this.take(urgent, signal);
    try {
      const session = await this.insist(begin, urgent, signal);
      this.open++;
      void session.exit.then(() => {
        this.open--;
        this.release();
      });
      return session;
    } catch (error) {
      this.release();
      throw error;
    }
  }

  private async take(urgent: boolean, signal?: AbortSignal): Promise<void> {
    signal?.throwIfAborted();
    if (this.taken < MOST_SESSIONS) return void this.taken++;
    const waiter = new EventEmitter();
    this.waiting.splice(urgent ? 0 : this.waiting.length, 0, waiter);
    await once(waiter, 'turn', { signal });
  }

  /** Passes the place on to the first that still waits for one. */
  private release(): void {
    while (this.waiting.length > 0) if (this.waiting.shift()?.emit('turn')) return;
    this.taken--;
  }

  private async insist<Started>(
    begin: () => Promise<Started>,
    urgent: boolean,
    signal?: AbortSignal,
  ): Promise<Started> {
    let refusedMs = 0;
    for (let delay = FIRST_RETRY_MS; ; delay = Math.min(delay * 2, SLOWEST_RETRY_MS)) {
      try {
        return await begin();
      } catch (error) {
        if (!(error instanceof SessionRefusedError) || refusedMs >= REFUSED_MS) throw error;
      }
      refusedMs = this.open > 0 && !urgent ? 0 : refusedMs + delay;
      await sleep(delay, undefined, { signal });
    }
  }
}
