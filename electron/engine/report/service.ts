import type { Handlers } from '@shared/api/call';
import type { reportCalls } from '@shared/api/report';
import type { Workbench } from '../workbench';

export class ReportService {
  readonly handlers: Handlers<typeof reportCalls> = {};

  constructor(private readonly bench: Workbench) {}
}
