import type { Handlers } from '@shared/api/call';
import type { logsCalls } from '@shared/api/logs';
import type { Workbench } from '../workbench';

export class LogsService {
  readonly handlers: Handlers<typeof logsCalls> = {};

  constructor(private readonly bench: Workbench) {}

  async dispose(): Promise<void> {}
}
