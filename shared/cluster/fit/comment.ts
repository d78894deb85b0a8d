import type { Proof } from '../../evidence/proof';
import type { MessageId } from '../../messages/catalogue';
import { readMessage } from '../../messages/match';
import type { Cluster } from '../cluster';
import type { Job } from '../job';

/** `room` is the one subject that we can check in full. `other` is all that we do not model. */
export type CommentSubject =
  'room' | 'limit' | 'queue-stopped' | 'strict-order' | 'booking' | 'time' | 'other';

/** The reason that the scheduler gave for not starting a job. */
export interface SchedulerComment {
  about: CommentSubject;
  /** Without `Not Running:` or `Can Never Run:`. */
  reason: string;
  saysNever: boolean;
  /** The resource in `Insufficient amount of resource`. */
  blames?: string;
  proof: Proof;
}

const SUBJECTS: [CommentSubject, MessageId[]][] = [
  ['limit', ['waiting.run-limit', 'waiting.run-count-limit', 'waiting.run-resource-limit']],
  ['queue-stopped', ['waiting.queue-stopped']],
  [
    'strict-order',
    ['waiting.strict-order', 'waiting.interferes-with-top-job', 'waiting.for-starving-job'],
  ],
  ['booking', ['waiting.for-top-job', 'waiting.interferes-with-reservation']],
  ['time', ['waiting.prime-time', 'waiting.dedicated-time']],
  [
    'room',
    [
      'waiting.too-few-free-nodes',
      'waiting.too-few-nodes',
      'waiting.placement-set-too-small',
      'waiting.node-ineligible',
      'waiting.exclusive-node-in-use',
    ],
  ],
];

const PREFIX = /^(Not Running|Can Never Run):? */;

/** The server writes these when a job starts, and they stay when it is queued again. */
const OF_AN_EARLIER_START = /^Job (run at|started on|Array Began|was sent|held|Array Held)/i;

function read(text: string): Omit<SchedulerComment, 'proof'> {
  const reason = text.replace(PREFIX, '').trim();
  const blames = readMessage('waiting.insufficient-resource', `Not Running: ${reason}`)?.resource;
  const [about = 'other'] =
    SUBJECTS.find(([, ids]) => ids.some((id) => readMessage(id, text))) ?? [];
  return {
    about: blames ? 'room' : about,
    reason,
    blames,
    saysNever: readMessage('waiting.can-never-run', text) !== undefined,
  };
}

/** Its proof is made on request, since few of a large site's comments are ever cited. */
class JobComment implements SchedulerComment {
  readonly about: CommentSubject;
  readonly reason: string;
  readonly saysNever: boolean;
  readonly blames?: string;

  constructor(
    private readonly job: Job,
    reading: Omit<SchedulerComment, 'proof'>,
  ) {
    this.about = reading.about;
    this.reason = reading.reason;
    this.saysNever = reading.saysNever;
    this.blames = reading.blames;
  }

  get proof(): Proof {
    return this.job.proof('comment');
  }
}

function findReadings(): Map<string, Omit<SchedulerComment, 'proof'>> {
  return new Map();
}

export function commentOn(cluster: Cluster, job: Job): SchedulerComment | undefined {
  const text = job.comment;
  if (!text || OF_AN_EARLIER_START.test(text)) return undefined;
  const readings = cluster.derive(findReadings);
  const reading = readings.get(text) ?? read(text);
  readings.set(text, reading);
  return new JobComment(job, reading);
}
