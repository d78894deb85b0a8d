<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    /** Stands at the right of the title. */
    aside?: Snippet;
    children: Snippet;
  }

  const { title, aside, children }: Props = $props();
</script>

<div class="section" role="group" aria-label={title}>
  <div class="head">
    <h3 class="eyebrow">{title}</h3>
    {@render aside?.()}
  </div>
  {@render children()}
</div>

<style>
  .section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: var(--space-2);
  }

  .head {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    gap: var(--space-2);
  }
</style>
