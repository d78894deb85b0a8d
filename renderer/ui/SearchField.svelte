<script lang="ts">
  import Search from '@lucide/svelte/icons/search';
  import type { HTMLInputAttributes } from 'svelte/elements';

  interface Props extends HTMLInputAttributes {
    label: string;
    value: string;
  }

  let { label, value = $bindable(), ...rest }: Props = $props();
  let input: HTMLInputElement;

  export function focus(): void {
    input.select();
  }
</script>

<label>
  <Search size={14} aria-hidden="true" />
  <input
    type="search"
    aria-label={label}
    placeholder={label}
    spellcheck="false"
    {...rest}
    bind:this={input}
    bind:value
  />
</label>

<style>
  label {
    position: relative;
    display: flex;
    flex: 1 1 120px;
    align-items: center;
    max-width: 260px;
  }

  label > :global(svg) {
    position: absolute;
    left: var(--space-2);
    color: var(--text-muted);
  }

  input {
    width: 100%;
    padding-left: 28px;
  }
</style>
