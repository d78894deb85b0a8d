<script lang="ts">
  import Button from '../ui/Button.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import type { Paste } from './paste';

  interface Props {
    paste: Paste;
    host: string;
    onanswer: (isWanted: boolean) => void;
  }

  const SHOWN_CHARACTERS = 20_000;

  const { paste, host, onanswer }: Props = $props();
  const lines = $derived(paste.lineCount === 1 ? '1 line' : `${paste.lineCount} lines`);
  const unshown = $derived(paste.text.length - SHOWN_CHARACTERS);
</script>

<Dialog
  title="Paste {lines} into {host}?"
  width={620}
  onclose={() => onanswer(false)}
  onsubmit={() => onanswer(true)}
>
  <p>The shell may run each line as it arrives, without waiting for Enter.</p>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <pre tabindex="0">{paste.text.slice(0, SHOWN_CHARACTERS)}</pre>
  {#if unshown > 0}<p>And {unshown.toLocaleString()} more characters.</p>{/if}
  {#snippet footer()}
    <Button data-autofocus onclick={() => onanswer(false)}>Cancel</Button>
    <Button type="submit" variant="primary">Paste</Button>
  {/snippet}
</Dialog>

<style>
  pre {
    max-height: 280px;
    padding: var(--space-2) var(--space-3);
    overflow: auto;
    border-radius: var(--radius);
    background: var(--bg-inset);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
</style>
