<script lang="ts">
  import { Pane, PaneResizer } from 'paneforge';
  import { type Snippet, untrack } from 'svelte';
  import Frame from './Frame.svelte';
  import { type Dock, docks } from './layout.svelte';

  interface Props {
    name: Dock;
    label: string;
    /** Its place in the group. The first has its handle after it, the others before. */
    order: number;
    /** In percent of the group, when first opened. */
    size: number;
    children: Snippet;
  }

  const { name, label, order, size, children }: Props = $props();
  let pane = $state<Pane>();
  let openSize: number | undefined;

  function onResize(now: number, before: number | undefined): void {
    if (before === undefined || before === now) return;
    docks[name] = now > 0;
  }

  $effect(() => {
    const open = docks[name];
    untrack(() => {
      if (!pane || open !== pane.isCollapsed()) return;
      if (!open) openSize = pane.getSize();
      pane.resize(open ? (openSize ?? size) : 0);
    });
  });
</script>

{#snippet handle()}
  <PaneResizer class="dock-handle" aria-label="Resize {label}" hidden={!docks[name]} />
{/snippet}

{#if order > 1}{@render handle()}{/if}
<Pane bind:this={pane} {order} defaultSize={0} minSize={14} collapsible {onResize}>
  <Frame visible={docks[name]} aria-label={label} style="background: var(--bg-panel)">
    {@render children()}
  </Frame>
</Pane>
{#if order === 1}{@render handle()}{/if}

<style>
  :global {
    .dock-handle {
      position: relative;
      z-index: 3;
      flex: 0 0 1px;
      background: var(--border);
    }

    /* A line of one pixel is too thin to grab. */
    .dock-handle::after {
      position: absolute;
      inset: -3px;
      content: '';
    }

    .dock-handle:is(:hover, :focus-visible, [data-active]) {
      background: var(--accent);
      outline: 1px solid var(--accent);
      outline-offset: 0;
    }
  }
</style>
