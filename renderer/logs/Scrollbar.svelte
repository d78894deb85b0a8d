<script lang="ts">
  import type { Viewport } from './viewport.svelte';

  const LEAST_THUMB = 28;

  const { viewport, controls }: { viewport: Viewport; controls: string } = $props();
  let height = $state(0);
  /** Where the thumb is held, and where it has been dragged to, while it is. */
  let held = $state<{ grip: number; fraction: number }>();

  const rowCount = $derived(viewport.page?.rowCount ?? 0);
  const lastTop = $derived(Math.max(0, rowCount - viewport.shown));
  const thumb = $derived(Math.max(LEAST_THUMB, (height * viewport.shown) / (rowCount || 1)));
  const fraction = $derived(held?.fraction ?? Math.min(1, viewport.top / (lastTop || 1)));

  type TrackEvent = PointerEvent & { currentTarget: HTMLElement };

  function heightIn(event: TrackEvent): number {
    return event.clientY - event.currentTarget.getBoundingClientRect().top;
  }

  function grab(event: TrackEvent): void {
    event.currentTarget.setPointerCapture(event.pointerId);
    const inThumb = heightIn(event) - fraction * (height - thumb);
    const isOnThumb = inThumb >= 0 && inThumb <= thumb;
    held = { grip: isOnThumb ? inThumb : thumb / 2, fraction };
    if (!isOnThumb) drag(event);
  }

  function drag(event: TrackEvent): void {
    if (!held) return;
    held.fraction = Math.max(0, Math.min(1, (heightIn(event) - held.grip) / (height - thumb)));
    void viewport.go(held.fraction === 1 ? {} : { row: Math.round(held.fraction * lastTop) });
  }
</script>

<!-- svelte-ignore a11y_interactive_supports_focus (the grid that it controls takes the keys) -->
<div
  role="scrollbar"
  aria-label="Position in the logs"
  aria-controls={controls}
  aria-valuemin={0}
  aria-valuemax={rowCount}
  aria-valuenow={viewport.top}
  bind:clientHeight={height}
  onpointerdown={grab}
  onpointermove={drag}
  onlostpointercapture={() => (held = undefined)}
>
  {#if lastTop > 0}
    <span style:height="{thumb}px" style:translate="0 {fraction * (height - thumb)}px"></span>
  {/if}
</div>

<style>
  div {
    flex: none;
    width: 13px;
    overflow: hidden;
    border-left: 1px solid var(--border);
    touch-action: none;
    user-select: none;
  }

  span {
    display: block;
    border: 3px solid transparent;
    border-radius: 6px;
    background: var(--border-strong) padding-box;
  }

  div:hover span {
    background-color: var(--text-muted);
  }
</style>
