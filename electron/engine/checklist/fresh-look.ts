import path from 'node:path';
import { shortHost } from '@shared/formats/host-name';
import type { Finding } from '@shared/patterns/finding';
import { captureLabel } from '../incident/roots';
import type { Workbench } from '../workbench';

/** Collects again, visiting the finding's nodes, and returns the look that this gives. */
export async function freshLook(bench: Workbench, finding: Finding): Promise<string> {
  const { folder } = await bench.collect.collect({
    nodes: [...new Set(finding.nodes.map(shortHost))],
  });
  const look = await bench.model.ask('checklist.lookOf', captureLabel(path.basename(folder)));
  if (look === undefined) throw new Error('Collecting again gave nothing that could be read.');
  return look;
}
