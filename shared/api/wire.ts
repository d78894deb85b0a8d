import type { EventName } from './contract';

/** The engine's end of a link to a window. */
export interface EngineEnd {
  call(name: string, input: unknown): Promise<unknown>;
}

/** The window's end. */
export interface WindowEnd {
  event(name: EventName, payload: unknown): void;
}

/** Both hosts carry JSON, so that a call behaves alike over a port and over a socket. */
export const wireFormat = {
  serialize: (message: { e?: unknown }): string =>
    JSON.stringify(message.e instanceof Error ? { ...message, e: message.e.message } : message),
  deserialize(text: string): unknown {
    const message = JSON.parse(text) as { e?: unknown };
    return message.e === undefined ? message : { ...message, e: new Error(String(message.e)) };
  },
  // Long work is ended by cancelling it, not by a clock.
  timeout: -1,
};
