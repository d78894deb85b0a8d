<script lang="ts">
  import type { Snippet } from 'svelte';

  const { title, children }: { title?: string; children?: Snippet } = $props();
</script>

<div class="toolbar">
  {#if title}<h2 class="eyebrow">{title}</h2>{/if}
  {@render children?.()}
</div>

<style>
  .toolbar {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-1) var(--space-2);
    min-height: var(--bar-height);
    padding: var(--space-1) var(--space-3);
    border-bottom: 1px solid var(--border);
  }
</style>
