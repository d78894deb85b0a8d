<script lang="ts">
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import type { Icon } from './types';

  interface Props extends HTMLButtonAttributes {
    variant?: 'default' | 'primary' | 'danger' | 'ghost';
    small?: boolean;
    icon?: Icon;
    /** The name and tooltip of a button that shows only its icon. */
    label?: string;
    /** Makes it a toggle. */
    pressed?: boolean;
  }

  const {
    variant = 'default',
    small = false,
    icon: Glyph,
    label,
    pressed,
    children,
    ...rest
  }: Props = $props();
</script>

<button
  type="button"
  aria-label={label}
  aria-pressed={pressed}
  title={label}
  {...rest}
  class={[variant, { small, square: !children }, rest.class]}
>
  {#if Glyph}<Glyph size={small ? 13 : 15} aria-hidden="true" />{/if}
  {@render children?.()}
</button>

<style>
  button {
    --height: var(--control-height);
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 6px;
    height: var(--height);
    padding: 0 10px;
    border: 1px solid var(--border-strong);
    border-radius: var(--radius);
    background: var(--bg-raised);
    font-weight: 500;
    white-space: nowrap;
    outline-offset: 1px;
  }

  .small {
    --height: 22px;
    gap: var(--space-1);
    padding: 0 7px;
    font-size: var(--text-sm);
  }

  .square {
    width: var(--height);
    padding: 0;
  }

  .ghost {
    border-color: transparent;
    background: none;
    color: var(--text-muted);
  }

  :is(.default, .ghost):enabled:hover {
    background: var(--bg-hover);
    color: var(--text);
  }

  .primary,
  .danger {
    border-color: transparent;
    background: var(--accent);
    color: var(--on-accent);
  }

  .danger {
    background: var(--critical);
  }

  :is(.primary, .danger):enabled:hover {
    filter: brightness(1.1);
  }

  button:is(.default, .ghost)[aria-pressed='true']:enabled {
    border-color: var(--accent);
    background: var(--accent-bg);
    color: var(--accent);
  }

  button:disabled {
    opacity: 0.45;
  }
</style>
