<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Icon, Tone } from './types';

  interface Props {
    tone?: Tone;
    icon?: Icon;
    title?: string;
    children: Snippet;
  }

  const { tone = 'neutral', icon: Glyph, title, children }: Props = $props();
</script>

<span
  {title}
  style:color="var(--{tone}, var(--text-muted))"
  style:background="var(--{tone}-bg, var(--bg-hover))"
>
  {#if Glyph}<Glyph size={12} aria-hidden="true" />{/if}
  {@render children()}
</span>

<style>
  span {
    display: inline-flex;
    flex: none;
    align-items: center;
    gap: var(--space-1);
    padding: 0 6px;
    border-radius: 4px;
    font: 500 var(--text-xs) / 18px var(--font);
    white-space: nowrap;
  }
</style>
