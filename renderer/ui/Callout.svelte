<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import Info from '@lucide/svelte/icons/info';
  import OctagonAlert from '@lucide/svelte/icons/octagon-alert';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { Snippet } from 'svelte';

  const ICONS = { critical: OctagonAlert, warning: TriangleAlert, ok: CircleCheck, info: Info };

  const { tone = 'info', children }: { tone?: keyof typeof ICONS; children: Snippet } = $props();
  const Glyph = $derived(ICONS[tone]);
</script>

<div
  class="callout"
  role={tone === 'critical' ? 'alert' : undefined}
  style:background="var(--{tone}-bg)"
>
  <Glyph size={15} color="var(--{tone})" aria-hidden="true" />
  <div class="text">{@render children()}</div>
</div>

<style>
  .callout {
    display: flex;
    gap: var(--space-2);
    padding: var(--space-2) var(--space-3);
    border-radius: var(--radius);
  }

  .callout > :global(svg) {
    margin-top: 2px;
  }

  .text {
    flex: 1;
    min-width: 0;
    overflow-wrap: anywhere;
  }
</style>
