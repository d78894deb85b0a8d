import type { WatchStatus } from '@shared/api/collect';
import { askServer, sizeUp, takeLook } from './look';
import { type Errand, Session } from './session';
import { render } from './shell/render';
import { QUEUES } from './steps';
import { type Survey, surveyCapture } from './survey';

export interface Poll {
  survey: Survey;
  cost: NonNullable<WatchStatus['cost']>;
  /** Whether a query went unanswered. */
  stalled: boolean;
}

/** The listings alone: no logs, no nodes visited. */
export async function poll(errand: Errand): Promise<Poll> {
  const session = new Session(errand);
  await sizeUp(session);
  await askServer(session, render(QUEUES));
  const first = await takeLook(session);
  const askedMore = first.unlistedJobs.length > 0;
  const { commandCount: commands, bytes } = session.writer;
  return {
    survey: askedMore ? await surveyCapture(errand.folder, errand.signal) : first,
    cost: { commands, bytes, seconds: session.busySeconds },
    stalled: session.variables.stalls !== 0,
  };
}
