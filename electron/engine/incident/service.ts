import type { Handlers } from '@shared/api/call';
import type { incidentCalls } from '@shared/api/incident';
import type { Workbench } from '../workbench';

export class IncidentService {
  readonly handlers: Handlers<typeof incidentCalls> = {};

  constructor(private readonly bench: Workbench) {}

  async dispose(): Promise<void> {}
}
