<script lang="ts" generics="Value extends string">
  interface Props {
    label: string;
    options: { value: Value; title: string }[];
    value: Value;
    onchange?: (value: Value) => void;
  }

  let { label, options, value = $bindable(), onchange }: Props = $props();

  function choose(chosen: Value): void {
    value = chosen;
    onchange?.(chosen);
  }
</script>

<div role="group" aria-label={label}>
  {#each options as option (option.value)}
    <button
      type="button"
      aria-pressed={option.value === value}
      onclick={() => choose(option.value)}
    >
      {option.title}
    </button>
  {/each}
</div>

<style>
  div {
    display: inline-flex;
    flex: none;
    height: var(--control-height);
    padding: 2px;
    border-radius: var(--radius);
    background: var(--bg-hover);
  }

  button {
    padding: 0 10px;
    border-radius: 4px;
    color: var(--text-muted);
    font-size: var(--text-sm);
    font-weight: 500;
    white-space: nowrap;
  }

  [aria-pressed='true'] {
    background: var(--bg);
    box-shadow: 0 0 0 1px var(--border-strong);
    color: var(--text);
  }
</style>
