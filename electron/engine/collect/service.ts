import type { Handlers } from '@shared/api/call';
import type { collectCalls } from '@shared/api/collect';
import type { Workbench } from '../workbench';

export class CollectService {
  readonly handlers: Handlers<typeof collectCalls> = {};

  constructor(private readonly bench: Workbench) {}

  async dispose(): Promise<void> {}
}
