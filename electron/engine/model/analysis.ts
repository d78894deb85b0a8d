import type { ModelSummary } from '@shared/api/model';
import type { Diagnosis } from '@shared/patterns/finding';
import type { EvidenceRoot } from '../intake/evidence-root';
import type { GatherOptions } from '../intake/gather';
import type { HostClock, LogFile } from '../logs/log-file';

export class Analysis {
  readonly logs: LogFile[] = [];

  static empty(): Analysis {
    return new Analysis();
  }

  async withRoots(roots: EvidenceRoot[], options: GatherOptions): Promise<Analysis> {
    void [roots, options];
    return this;
  }

  summary(): ModelSummary {
    return { revision: 0, looks: [], sourceCount: 0, recognisedCount: 0 };
  }

  clocks(): HostClock[] {
    return [];
  }

  async diagnosis(look?: string): Promise<Diagnosis> {
    void look;
    return { findings: [], history: [], notChecked: [] };
  }
}
