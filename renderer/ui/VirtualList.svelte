<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { HTMLAttributes } from 'svelte/elements';
  import { pageAround, type PageRequest, scrollScale } from './paging';

  interface Props extends HTMLAttributes<HTMLDivElement> {
    count: number;
    rowHeight: number;
    /** Told which rows to fetch: those in view, and a margin. */
    onpage?: (page: PageRequest) => void;
    /** One row high, and fixed at the top. */
    header?: Snippet;
    row: Snippet<[index: number]>;
  }

  /** Drawn beyond each edge, so that a fast scroll shows no blank. */
  const SPARE_ROWS = 8;

  const { count, rowHeight, onpage, header, row, ...rest }: Props = $props();
  let scroller: HTMLDivElement;
  let clientHeight = $state(0);
  let scrollTop = $state(0);

  const height = $derived(Math.max(0, clientHeight - (header ? rowHeight : 0)));
  const { trackHeight, scale } = $derived(scrollScale(count * rowHeight, height));
  const top = $derived(Math.max(0, Math.min(scrollTop * scale, count * rowHeight - height)));
  const first = $derived(Math.max(0, Math.floor(top / rowHeight) - SPARE_ROWS));
  const end = $derived(Math.min(count, Math.ceil((top + height) / rowHeight) + SPARE_ROWS));
  const indexes = $derived(Array.from({ length: end - first }, (_, index) => first + index));

  $effect(() => onpage?.(pageAround(first, end)));

  /** Scrolls as little as will bring a row into view, or so that it stands a third down. */
  export function reveal(index: number, how: 'nearest' | 'centre' = 'nearest'): void {
    const room = scroller.clientHeight - (header ? rowHeight : 0);
    const rowTop = index * rowHeight;
    const nearest = Math.min(rowTop, Math.max(top, rowTop + rowHeight - room));
    scroller.scrollTop = (how === 'centre' ? rowTop - room / 3 : nearest) / scale;
    scrollTop = scroller.scrollTop;
  }

  /** Hiding an element loses its scroll position. */
  $effect(() => {
    if (clientHeight > 0 && scroller.scrollTop === 0) scroller.scrollTop = scrollTop;
  });
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div
  tabindex="0"
  {...rest}
  class={['scroller', rest.class]}
  style:--row-height="{rowHeight}px"
  bind:this={scroller}
  bind:clientHeight
  onscroll={() => (scrollTop = scroller.scrollTop)}
>
  {@render header?.()}
  <div class="track" style:height="{trackHeight}px">
    <div style:transform="translateY({first * rowHeight - top + top / scale}px)">
      {#each indexes as index (index)}{@render row(index)}{/each}
    </div>
  </div>
</div>

<style>
  .scroller {
    flex: 1;
    min-height: 0;
    overflow: auto;
    overflow-anchor: none;
    outline-width: 1px;
    outline-offset: -1px;
  }

  .track {
    overflow-y: clip;
  }
</style>
