import type { Handlers } from '@shared/api/call';
import type { collectCalls, Site } from '@shared/api/collect';
import type { Run } from '@shared/patterns/step';
import type { Remote } from '../ssh/remote';
import type { Workbench } from '../workbench';
import { HeadNode, type RunOptions } from './head-node';
import { type CommandResult, runCommand } from './run-command';
import { discoverSite } from './site';

export class CollectService {
  readonly handlers: Handlers<typeof collectCalls> = {};

  constructor(private readonly bench: Workbench) {}

  site(): Promise<Site> {
    return discoverSite(this.remote());
  }

  async run(run: Run, options: RunOptions): Promise<CommandResult> {
    return runCommand(new HeadNode(this.remote()), await this.site(), run, options);
  }

  async dispose(): Promise<void> {}

  private remote(): Remote {
    const remote = this.bench.ssh.remote();
    if (!remote) throw new Error('Connect to the head node first.');
    return remote;
  }
}
