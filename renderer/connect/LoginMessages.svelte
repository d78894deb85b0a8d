<script lang="ts">
  import { connection } from './connection.svelte';

  const text = $derived(
    connection.status.state === 'connecting' ? connection.status.messages.join('\n') : '',
  );

  /** The last words are the ones that a prompt follows from. */
  function showEnd(element: HTMLElement): void {
    if (text) element.scrollTop = element.scrollHeight;
  }
</script>

{#if text}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <pre role="log" aria-label="Messages during the login" tabindex="0" {@attach showEnd}>{text}</pre>
{/if}

<style>
  pre {
    max-height: 160px;
    padding: var(--space-2) var(--space-3);
    overflow: auto;
    border-radius: var(--radius);
    background: var(--bg-inset);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
</style>
