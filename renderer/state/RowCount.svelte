<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { TablePage } from '@shared/api/state';
  import { counted, formatCount } from '../ui/format';

  interface Props {
    page: TablePage<unknown>;
    noun: string;
    onclear: () => void;
    /** What can be done with the rows that a filter has picked. */
    children?: Snippet;
  }

  const { page, noun, onclear, children }: Props = $props();
  const isFiltered = $derived(page.total < page.unfiltered);
</script>

<p class="inline-row muted">
  <span role="status">
    {isFiltered ? `${formatCount(page.total)} of` : ''}
    {counted(page.unfiltered, noun)}
  </span>
  {#if isFiltered}
    <button type="button" class="link" onclick={onclear}>Clear the filter</button>
    <span class="spacer"></span>
    {#if page.total > 1}{@render children?.()}{/if}
  {/if}
</p>

<style>
  p {
    padding: 2px var(--space-3);
    border-top: 1px solid var(--border);
    font-size: var(--text-sm);
  }
</style>
