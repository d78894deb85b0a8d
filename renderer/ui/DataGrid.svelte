<script lang="ts" generics="Row, Id extends string">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import { type Snippet, untrack } from 'svelte';
  import type { PageRequest } from './paging';
  import type { Column, Sort } from './types';
  import VirtualList from './VirtualList.svelte';

  interface Props {
    label: string;
    columns: Column<Id>[];
    /** The rows at hand, which start at `offset` of `total`. The `located` one is scrolled to. */
    page: { rows: Row[]; offset: number; total: number; located?: number };
    sort: Sort<Id> | undefined;
    cell: Snippet<[row: Row, column: Id]>;
    isSelected: (row: Row) => boolean;
    onselect: (row: Row) => void;
    onmenu?: (event: Event, row: Row) => void;
    onpage?: (page: PageRequest) => void;
  }

  const STEPS: Record<string, number> = {
    ArrowDown: 1,
    ArrowUp: -1,
    PageDown: 15,
    PageUp: -15,
    End: Infinity,
    Home: -Infinity,
  };

  let { label, columns, page, sort = $bindable(), cell, isSelected, ...on }: Props = $props();
  const id = $props.id();
  let list: VirtualList;
  let cursor = $state(0);

  const rowAt = (index: number): Row | undefined => page.rows[index - page.offset];

  function reveal(index: number): void {
    cursor = index;
    list.reveal(index);
  }

  const located = $derived(page.located);

  $effect(() => {
    const index = located;
    if (index !== undefined) untrack(() => reveal(index));
  });

  function onkeydown(event: KeyboardEvent): void {
    if (event.target !== event.currentTarget) return;
    const step = STEPS[event.key];
    const row = rowAt(cursor);
    if (step) reveal(Math.max(0, Math.min(page.total - 1, cursor + step)));
    else if (event.key === 'Enter' && row) on.onselect(row);
    else return;
    event.preventDefault();
  }

  function sortBy(by: Id): void {
    sort = { by, descending: sort?.by === by && !sort.descending };
    reveal(0);
  }

  function choose(index: number, row: Row | undefined): void {
    cursor = index;
    if (row) on.onselect(row);
  }
</script>

<VirtualList
  bind:this={list}
  role="grid"
  aria-label={label}
  aria-rowcount={page.total + 1}
  aria-activedescendant={rowAt(cursor) && `${id}-${cursor}`}
  style="--columns: {columns.map(({ width }) => width).join(' ')}"
  count={page.total}
  rowHeight={26}
  onpage={on.onpage}
  {onkeydown}
>
  {#snippet header()}
    <div class="row head" role="row" aria-rowindex={1}>
      {#each columns as column (column.id)}
        {const isSorted = $derived(sort?.by === column.id)}
        {const Arrow = $derived(sort?.descending ? ArrowDown : ArrowUp)}
        <div
          role="columnheader"
          class={{ number: column.isNumber }}
          aria-sort={isSorted ? (sort?.descending ? 'descending' : 'ascending') : undefined}
        >
          <button type="button" onclick={() => sortBy(column.id)}>
            {column.title}
            {#if isSorted}<Arrow size={12} aria-hidden="true" />{/if}
          </button>
        </div>
      {/each}
    </div>
  {/snippet}
  {#snippet row(index)}
    {const row = $derived(rowAt(index))}
    <!-- The grid itself has the focus and takes the keys. -->
    <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus -->
    <div
      id="{id}-{index}"
      class={['row', { cursor: index === cursor }]}
      role="row"
      aria-rowindex={index + 2}
      aria-selected={row && isSelected(row)}
      onclick={() => choose(index, row)}
      oncontextmenu={(event) => row && on.onmenu?.(event, row)}
    >
      {#each columns as column (column.id)}
        <div role="gridcell" class={{ number: column.isNumber }}>
          {#if row}{@render cell(row, column.id)}{/if}
        </div>
      {/each}
    </div>
  {/snippet}
</VirtualList>

<style>
  .row {
    display: grid;
    grid-template-columns: var(--columns);
    min-width: min-content;
    height: var(--row-height);
    padding: 0 var(--space-1);
    border-bottom: 1px solid color-mix(in srgb, var(--border) 50%, transparent);
    font-variant-numeric: tabular-nums;
    cursor: pointer;
  }

  .row:hover {
    background: var(--bg-hover);
  }

  .row[aria-selected='true'] {
    background: var(--bg-selected);
  }

  :global(:focus-visible) .cursor {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }

  .row.head {
    position: sticky;
    top: 0;
    z-index: 1;
    border-color: var(--border);
    background: var(--bg-panel);
    color: var(--text-muted);
    font-size: var(--text-sm);
    font-weight: 500;
  }

  .row > div,
  button {
    display: flex;
    align-items: center;
    gap: 6px;
    overflow: hidden;
    white-space: nowrap;
  }

  .row > div {
    padding: 0 var(--space-2);
    contain: inline-size;
  }

  .number {
    justify-content: flex-end;
  }
</style>
