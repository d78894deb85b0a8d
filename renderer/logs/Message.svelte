<script lang="ts">
  import type { LogExpression, LogLine } from '@shared/api/logs';
  import { messageParts } from './message-parts';

  const { line, search }: { line: LogLine; search?: LogExpression } = $props();
</script>

{#each messageParts(line, search) as { text, kind }, index (index)}
  {#if kind === 'match'}<mark>{text}</mark>
  {:else if kind === 'note'}<span class="note">{text}</span>
  {:else}{text}{/if}
{/each}

<style>
  .note {
    margin: 0 3px 0 5px;
    padding: 0 5px;
    border-radius: 4px;
    background: var(--info-bg);
    color: var(--info);
    font: var(--text-xs) / 1.4 var(--font);
    user-select: none;
    -webkit-box-decoration-break: clone;
    box-decoration-break: clone;
  }
</style>
