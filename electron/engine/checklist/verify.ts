import type { EventOf } from '@shared/api/journal';
import type { Workbench } from '../workbench';
import { requireConnection, requireSameCluster } from './connection';
import { freshLook } from './fresh-look';

/** Collects again where it can, and judges the newest evidence against the fault as it was. */
export async function verify(bench: Workbench, id: string): Promise<EventOf<'verification'>> {
  const facts = await bench.model.ask('checklist.facts', { finding: id });
  if (!facts?.finding) throw new Error('The evidence does not show that fault.');
  let look: string | undefined;
  if (bench.ssh.remote()) {
    await requireSameCluster(bench, await requireConnection(bench), facts.server);
    look = await freshLook(bench, facts.finding);
  }
  const verification = await bench.model.ask('checklist.verdict', { finding: id, look });
  await bench.incident.record(verification);
  return verification;
}
