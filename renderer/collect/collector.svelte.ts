import {
  type CollectOptions,
  collectOptions,
  type CollectOutcome,
  type CollectStatus,
  type WatchStatus,
} from '@shared/api/collect';
import { engine } from '../app/engine';
import { notify, showError } from '../app/notices.svelte';
import { counted } from '../ui/format';

class Collector {
  status = $state.raw<CollectStatus>({});
  watch = $state.raw<WatchStatus>();
  /** The admin's choices, which the dialog edits in place. */
  options = $state(collectOptions.parse({}));
  dialog = $state<'plan' | 'outcome' | 'watch'>();

  constructor() {
    engine.on('collect.changed', (status) => (this.status = status));
    engine.on('watch.changed', (watch) => this.follow(watch));
    void engine.call('collect.status', {}).then((status) => (this.status = status));
    void engine.call('watch.status', {}).then((watch) => (this.watch ??= watch));
  }

  /** The choices as plain data, with some replaced. */
  optionsWith(changes: Partial<CollectOptions> = {}): CollectOptions {
    return { ...$state.snapshot(this.options), ...changes };
  }

  async collect(changes?: Partial<CollectOptions>): Promise<void> {
    this.dialog = undefined;
    tell(await engine.call('collect.start', this.optionsWith(changes)));
  }

  private follow(watch: WatchStatus): void {
    const [latest] = watch.changes;
    if (latest && latest.at !== this.watch?.changes[0]?.at) {
      for (const { title } of latest.came) notify(`New finding: ${title}`);
      for (const { title } of latest.went) notify(`Gone: ${title}`);
    }
    this.watch = watch;
  }
}

function tell({ commandCount, fileCount, interrupted }: CollectOutcome): void {
  const gathered = `${counted(commandCount, 'command')} and ${counted(fileCount, 'file')}`;
  if (interrupted === undefined) notify(`Collected ${gathered}`);
  else showError(`The collection stopped early. ${interrupted} It kept ${gathered}.`);
}

/** Collection and the watch, as the engine has them. */
export const collector = new Collector();
