<script lang="ts">
  import type { WatchChange } from '@shared/api/collect';
  import Badge from '../ui/Badge.svelte';
  import { counted, formatTime } from '../ui/format';

  const { changes }: { changes: WatchChange[] } = $props();

  /** A rack that goes down at once must not push the findings out of sight. */
  const MOST_NODES = 6;
</script>

<ol aria-label="Changes">
  {#each changes as { at, came, went, nodes, jobs, captured } (at)}
    <li>
      <span class="mono muted">{formatTime(at)}</span>
      <div class="what">
        {#each came as { id, title, severity, summary } (id)}
          <p><Badge tone={severity}>New</Badge> <strong>{title}.</strong> {summary}</p>
        {/each}
        {#each went as { id, title } (id)}
          <p><Badge tone="ok">Gone</Badge> <strong>{title}</strong></p>
        {/each}
        {#each nodes.slice(0, MOST_NODES) as { node, from, to } (node)}
          <p><span class="mono">{node}</span>: {from} → {to}</p>
        {/each}
        {#if nodes.length > MOST_NODES}
          <p>{counted(nodes.length - MOST_NODES, 'more node')} changed state</p>
        {/if}
        {#if jobs.length > 0}
          <p>Jobs: {jobs.map(({ change, count }) => `${count} ${change}`).join(', ')}</p>
        {/if}
        {#if captured}<p class="muted">This started a full capture.</p>{/if}
      </div>
    </li>
  {/each}
</ol>

<style>
  ol {
    padding: 0;
    list-style: none;
  }

  li {
    display: flex;
    align-items: baseline;
    gap: var(--space-4);
    padding: var(--space-2) 0;
    border-top: 1px solid var(--border);
  }

  li > span {
    flex: none;
  }

  .what {
    display: grid;
    gap: 2px;
    overflow-wrap: anywhere;
  }
</style>
