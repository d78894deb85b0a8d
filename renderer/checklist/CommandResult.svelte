<script lang="ts">
  import type { EntryOf } from '@shared/api/journal';
  import Badge from '../ui/Badge.svelte';
  import CommandBlock from '../ui/CommandBlock.svelte';
  import { formatTime } from '../ui/format';

  /** `brief` leaves out the command, where that is already shown. */
  const { result, brief = false }: { result: EntryOf<'command'>; brief?: boolean } = $props();
</script>

{#if !brief}<CommandBlock host={result.host} command={result.command} />{/if}
<details open={result.exit !== 0}>
  <summary>
    <Badge tone={result.exit === 0 ? 'ok' : 'critical'}>
      {result.exit === null ? 'No answer' : `Exit ${result.exit}`}
    </Badge>
    <span class="muted">{brief ? `${result.host}, ${formatTime(result.at)}` : 'Output'}</span>
  </summary>
  <pre>{result.output?.trimEnd() || 'It printed nothing.'}</pre>
</details>

<style>
  summary {
    font-size: var(--text-sm);
  }

  pre {
    margin-top: var(--space-1);
    padding: var(--space-2);
    border-radius: var(--radius);
    background: var(--bg-inset);
    white-space: pre-wrap;
  }
</style>
