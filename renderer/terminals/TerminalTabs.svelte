<script lang="ts">
  import SquareTerminal from '@lucide/svelte/icons/square-terminal';
  import X from '@lucide/svelte/icons/x';
  import Button from '../ui/Button.svelte';
  import { terminals, type TerminalTab } from './terminals.svelte';

  function titleOf({ ids }: TerminalTab): string {
    const infos = ids.flatMap((id) => terminals.infoOf(id) ?? []);
    const hosts = infos.map(({ host }) => host).join(' | ');
    return infos.every(({ ended }) => ended) ? `${hosts} (ended)` : hosts;
  }
</script>

<ul aria-label="Open terminals">
  {#each terminals.tabs as tab (tab.key)}
    {const title = $derived(titleOf(tab))}
    {const current = $derived(tab === terminals.activeTab)}
    <li class={{ current }}>
      <button type="button" aria-current={current} onclick={() => terminals.show(tab.ids[0])}>
        <SquareTerminal size={14} aria-hidden="true" />
        <span class="truncate">{title}</span>
      </button>
      <Button
        variant="ghost"
        small
        icon={X}
        label="Close {title}"
        onclick={() => terminals.close(...tab.ids)}
      />
    </li>
  {/each}
</ul>

<style>
  ul {
    display: flex;
    gap: 2px;
    min-width: 0;
    padding: 0;
    list-style: none;
  }

  li,
  button {
    display: flex;
    align-items: center;
    min-width: 0;
  }

  li {
    max-width: 260px;
    padding-right: 2px;
    border-radius: var(--radius);
    color: var(--text-muted);
  }

  li:hover {
    background: var(--bg-hover);
  }

  li.current {
    background: var(--bg-selected);
    color: var(--text);
    font-weight: 600;
  }

  button {
    gap: 6px;
    height: var(--control-height);
    padding: 0 var(--space-1) 0 var(--space-2);
  }
</style>
