<script lang="ts">
  import { unreadSentences } from '@shared/patterns/observations/unread';
  import { selection } from '../core/selection.svelte';
  import { useFindings } from './findings.svelte';

  const { sources, observed } = useFindings();
  const sentences = $derived(unreadSentences(sources.value ?? [], observed.value));
</script>

{#if observed.error}<p class="muted">The search for other errors failed: {observed.error}</p>{/if}
{#if sentences.length > 0}
  <p class="muted">
    {sentences.join(' ')}
    <button type="button" class="link" onclick={() => selection.go({ tab: 'evidence' })}>
      See what was read
    </button>
  </p>
{/if}

<style>
  p {
    padding: 6px var(--space-2);
    font-size: var(--text-sm);
    overflow-wrap: anywhere;
  }
</style>
