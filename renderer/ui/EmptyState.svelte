<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Icon } from './types';

  interface Props {
    icon?: Icon;
    title: string;
    /** What to do next. */
    children?: Snippet;
    actions?: Snippet;
  }

  const { icon: Glyph, title, children, actions }: Props = $props();
</script>

<div class="empty">
  {#if Glyph}<span class="icon"><Glyph size={20} aria-hidden="true" /></span>{/if}
  <p class="title">{title}</p>
  <div class="muted hint">{@render children?.()}</div>
  {#if actions}<div class="actions">{@render actions()}</div>{/if}
</div>

<style>
  .empty {
    display: flex;
    flex: 1;
    flex-direction: column;
    align-items: center;
    justify-content: center;
    gap: var(--space-1);
    padding: var(--space-5);
    text-align: center;
  }

  .icon {
    display: flex;
    margin-bottom: var(--space-2);
    padding: 10px;
    border-radius: 10px;
    background: var(--bg-hover);
    color: var(--text-muted);
  }

  .title {
    font-weight: 600;
  }

  .hint {
    max-width: 420px;
  }

  .actions {
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    gap: var(--space-2);
    margin-top: var(--space-3);
  }
</style>
