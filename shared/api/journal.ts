import { z } from 'zod';

const proof = z.object({
  source: z.string(),
  line: z.int().nullable(),
  text: z.string(),
  host: z.string().optional(),
  capturedAt: z.number().optional(),
});

/** What an incident remembers besides its evidence. Of two entries on one thing, the later holds. */
export const journalEvent = z.discriminatedUnion('type', [
  z.object({ type: z.literal('note'), text: z.string() }),
  z.object({
    type: z.literal('mark'),
    marked: z.boolean(),
    proof,
    lane: z.string(),
    /** The line's aligned time, in seconds on the server's wall clock. */
    wallTime: z.number(),
  }),
  z.object({ type: z.literal('clock-offset'), host: z.string(), seconds: z.number().nullable() }),
  z.object({ type: z.literal('dismissal'), finding: z.string(), reason: z.string().nullable() }),
  z.object({
    type: z.literal('command'),
    host: z.string(),
    command: z.string(),
    exit: z.number().nullable(),
    changesCluster: z.boolean(),
    finding: z.string().optional(),
    step: z.string().optional(),
  }),
  z.object({
    type: z.literal('verification'),
    finding: z.string(),
    outcome: z.enum(['fixed', 'contained', 'still-there', 'cannot-tell']),
    says: z.string(),
  }),
  z.object({
    type: z.literal('report-draft'),
    title: z.string().optional(),
    summary: z.string().optional(),
    impact: z.string().optional(),
    leftOut: z.array(z.string()),
  }),
]);

export type JournalEvent = z.infer<typeof journalEvent>;

/** `at` is in epoch seconds. */
export type JournalEntry = JournalEvent & { at: number };
