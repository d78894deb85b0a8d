<script lang="ts">
  import type { Snippet } from 'svelte';
  import Button from '../ui/Button.svelte';
  import Dialog from '../ui/Dialog.svelte';

  interface Props {
    title: string;
    /** A command's silence can be its answer. */
    mayBeEmpty?: boolean;
    add: (text: string) => Promise<unknown>;
    onclose: () => void;
    onadded?: () => void;
    children: Snippet;
  }

  const { title, mayBeEmpty = false, add, onclose, onadded = onclose, children }: Props = $props();
  let text = $state('');
  let isAdding = $state(false);
  const isEmpty = $derived(text.trim() === '');

  async function submit(): Promise<void> {
    isAdding = true;
    try {
      await add(text);
      text = '';
      onadded();
    } finally {
      isAdding = false;
    }
  }
</script>

<Dialog {title} width={720} {onclose} onsubmit={submit}>
  {@render children()}
  <textarea
    class="mono"
    aria-label="Output"
    rows="14"
    wrap="off"
    spellcheck="false"
    placeholder="All that was printed, error messages too."
    bind:value={text}></textarea>
  {#snippet footer()}
    <Button onclick={onclose}>Cancel</Button>
    <Button type="submit" variant="primary" disabled={isAdding || (isEmpty && !mayBeEmpty)}>
      {isEmpty && mayBeEmpty ? 'It printed nothing' : 'Add as evidence'}
    </Button>
  {/snippet}
</Dialog>
