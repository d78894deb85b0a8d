<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import type { Snippet } from 'svelte';

  const { title, count, children }: { title: string; count: number; children: Snippet } = $props();
</script>

{#if count > 0}
  <details>
    <summary><ChevronRight size={14} aria-hidden="true" /> {title} ({count})</summary>
    {@render children()}
  </details>
{/if}

<style>
  summary {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    padding: 5px var(--space-2);
    border-radius: var(--radius);
    color: var(--text-muted);
    font-weight: 500;
  }

  summary:hover {
    background: var(--bg-hover);
  }

  [open] > summary > :global(svg) {
    rotate: 90deg;
  }
</style>
