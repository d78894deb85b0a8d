<script lang="ts">
  import type { SiteProfile } from '@shared/api/site-profile';
  import type { Daemon } from '@shared/patterns/step';

  const DAEMONS: [Daemon, string][] = [
    ['server', 'pbs_server'],
    ['scheduler', 'pbs_sched'],
    ['maui', 'Maui or Moab'],
    ['mom', 'pbs_mom'],
    ['comm', 'pbs_comm'],
    ['trqauthd', 'trqauthd'],
  ];

  let { commands = $bindable() }: { commands: SiteProfile['restartCommands'] } = $props();

  function set(daemon: Daemon, command: string): void {
    const entries = Object.entries({ ...commands, [daemon]: command });
    commands = Object.fromEntries(entries.filter(([, each]) => each.trim()));
  }
</script>

<p class="muted">
  How your site restarts each daemon, such as <code>pcs resource restart pbs</code>. A checklist
  runs it on that daemon’s host, also to start one that has stopped. Where it is empty, qtriage goes
  by the set-up that it finds.
</p>
{#each DAEMONS as [daemon, name] (daemon)}
  <label>
    {name}
    <input
      class="mono"
      value={commands[daemon] ?? ''}
      oninput={(event) => set(daemon, event.currentTarget.value)}
    />
  </label>
{/each}

<style>
  label {
    display: grid;
    grid-template-columns: 110px minmax(0, 1fr);
    align-items: center;
  }
</style>
