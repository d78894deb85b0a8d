<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import type { LaneSummary } from '@shared/api/logs';
  import { openMenu } from '../ui/menu.svelte';
  import type { MenuItem } from '../ui/types';
  import { laneLayout } from './lane-layout.svelte';
  import type { Logs } from './logs.svelte';
  import { formatOffset } from './time-text';

  const LANE_TYPE = 'application/x-qtriage-lane';
  const LEAST_WIDTH = 90;
  const WIDTH_STEP = 120;

  const { logs, lane, index }: { logs: Logs; lane: LaneSummary; index: number } = $props();
  const { settings } = $derived(logs);
  const offset = $derived(
    settings.status?.offsets.find(({ host }) => host === (lane.host ?? lane.title)),
  );
  let header: HTMLElement;

  function resize(width: number): void {
    laneLayout.widths.set(lane.id, Math.max(LEAST_WIDTH, width));
  }

  function moveItem(title: string, neighbour: LaneSummary | undefined): MenuItem {
    return {
      title,
      disabled: !neighbour,
      run: () => neighbour && settings.moveLane(lane.id, neighbour.id),
    };
  }

  function items(): MenuItem[] {
    return [
      { title: 'Hide this lane', run: () => settings.showLane(lane.id, false) },
      moveItem('Move left', logs.columns[index - 1]),
      moveItem('Move right', logs.columns[index + 1]),
      { title: 'Wider', run: () => resize(header.offsetWidth + WIDTH_STEP) },
      { title: 'Narrower', run: () => resize(header.offsetWidth - WIDTH_STEP) },
    ];
  }

  function drop(event: DragEvent): void {
    const moved = event.dataTransfer?.getData(LANE_TYPE);
    if (moved) settings.moveLane(moved, lane.id);
  }

  function drag(event: PointerEvent & { currentTarget: HTMLElement }): void {
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    resize(event.clientX - header.getBoundingClientRect().left);
  }
</script>

<!-- svelte-ignore a11y_interactive_supports_focus (its button takes the focus) -->
<div
  role="columnheader"
  aria-colindex={index + 2}
  style:--lane={settings.colourOf(lane.id)}
  bind:this={header}
  ondragover={(event) => event.dataTransfer?.types.includes(LANE_TYPE) && event.preventDefault()}
  ondrop={drop}
>
  <button
    type="button"
    aria-haspopup="menu"
    draggable="true"
    title={lane.files.join('\n')}
    ondragstart={(event) => event.dataTransfer?.setData(LANE_TYPE, lane.id)}
    onclick={(event) => openMenu(event, items())}
  >
    <span class="truncate">{lane.title}</span>
    {#if offset?.seconds}
      <span class="offset" title="Its stamps are this far from the server's, and are aligned">
        {formatOffset(offset.seconds)}
      </span>
    {/if}
    <ChevronDown size={12} aria-hidden="true" />
  </button>
  <span
    class="grip"
    aria-hidden="true"
    onpointerdown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
    onpointermove={drag}
    ondblclick={() => laneLayout.widths.delete(lane.id)}
  ></span>
</div>

<style>
  div {
    position: relative;
    min-width: 0;
    border-left: 1px solid var(--border);
    box-shadow: inset 0 -2px var(--lane);
  }

  /* The rule between two lanes, down the whole grid. */
  div::before {
    position: absolute;
    top: 0;
    left: -1px;
    height: 100cqh;
    border-left: 1px solid var(--border);
    content: '';
    pointer-events: none;
  }

  button {
    display: flex;
    align-items: center;
    gap: 6px;
    width: 100%;
    height: 100%;
    padding: 0 var(--space-2);
    font-weight: 600;
  }

  .offset {
    flex: none;
    padding: 0 5px;
    border-radius: 4px;
    background: var(--warning-bg);
    color: var(--warning);
    font-size: var(--text-xs);
  }

  .grip {
    position: absolute;
    z-index: 1;
    inset: 0 0 0 auto;
    width: 7px;
    cursor: col-resize;
    touch-action: none;
  }

  .grip:hover {
    background: var(--border-strong);
  }
</style>
