import { parentPort } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import type { BlockThread } from './block-threads';
import { BlockWork } from './block-work';

const work = new BlockWork();

createBirpc<object, BlockThread>(
  {
    index: (range, options) => work.index(range, options),
    scan: (range, literals) => work.scan(range, literals),
  },
  {
    post: (message) => parentPort?.postMessage(message),
    on: (receive) => void parentPort?.on('message', receive),
  },
);
