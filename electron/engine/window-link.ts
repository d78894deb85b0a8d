import { createBirpc } from 'birpc';
import { type EngineEnd, type WindowEnd, wireFormat } from '@shared/api/wire';
import { createDispatch } from './dispatch';
import type { Workbench } from './workbench';

export interface Channel {
  post(message: string): void;
  on(receive: (message: string) => void): void;
}

/** Answers a window's calls and tells it every event. Returns the function that stops. */
export function linkWindow(bench: Workbench, channel: Channel): () => void {
  const rpc = createBirpc<WindowEnd, EngineEnd>(
    { call: createDispatch(bench) },
    // A garbled message has no caller to answer, and must not end the engine.
    { ...wireFormat, ...channel, eventNames: ['event'], onGeneralError: () => true },
  );
  return bench.events.onAny((name, payload) => void rpc.event(name, payload));
}
