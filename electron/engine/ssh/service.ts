import type { Handlers } from '@shared/api/call';
import type { sshCalls } from '@shared/api/ssh';
import type { Workbench } from '../workbench';

export class SshService {
  readonly handlers: Handlers<typeof sshCalls> = {};

  constructor(private readonly bench: Workbench) {}

  async dispose(): Promise<void> {}
}
