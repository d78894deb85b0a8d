import { parentPort, workerData } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { giveWayToTheWindow } from '../give-way';
import { Analysis } from './analysis';
import type { ModelHost, ModelWorker, QueryName } from './protocol';
import { queries } from './queries';

giveWayToTheWindow();

let analysis = Analysis.empty();
let loading: Promise<unknown> = Promise.resolve();
let abort = new AbortController();

const host = createBirpc<ModelHost, ModelWorker>(
  {
    load(roots) {
      // One at a time, so that the last request decides what the evidence is.
      const loaded = loading.then(async () => {
        abort = new AbortController();
        analysis = await analysis.withRoots(roots, {
          spool: workerData as string,
          signal: abort.signal,
          onProgress: (progress) => void host.progress(progress),
        });
        return analysis.summary();
      });
      loading = loaded.catch(() => undefined);
      return loaded;
    },

    async ask(name, input) {
      const query = queries[name as QueryName] as (analysis: Analysis, input: unknown) => unknown;
      return await query(analysis, input);
    },

    cancel: () => abort.abort(),
  },
  {
    post: (message) => parentPort?.postMessage(message),
    on: (receive) => void parentPort?.on('message', receive),
    eventNames: ['progress'],
  },
);
