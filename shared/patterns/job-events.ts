import type { LogSignature } from '../formats/logs/signature';

// Messages about a job's life that several patterns read.

/** Its `detail` is the first vnode, where the line names it. */
export const sentToRun: LogSignature = {
  id: 'job-run',
  literal: 'Job Run at request of',
  routine: true,
  read: ({ text }) => ({ detail: /exec_vnode \(([^:)]+)/.exec(text)?.[1] }),
};

/** A job that PBS itself ended or failed to start. Its `detail` is the status. */
export const negativeExit: LogSignature = {
  id: 'negative-exit',
  literal: 'Exit_status=-',
  frequent: true,
  read: ({ text }) => ({ detail: /Exit_status=(-\d+)/.exec(text)?.[1] }),
};
