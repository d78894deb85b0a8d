<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';
  import Button from './Button.svelte';

  interface Props {
    title: string;
    /** In pixels. */
    width?: number;
    /** The dialog is open for as long as it is mounted, so this should unmount it. */
    onclose: () => void;
    /** Called by Enter in a field, and by a button of type `submit`. */
    onsubmit?: () => unknown;
    /** Leaves out the title bar and the padding. */
    bare?: boolean;
    children: Snippet;
    footer?: Snippet;
  }

  const { title, width = 480, onclose, onsubmit, bare = false, children, footer }: Props = $props();

  function open(dialog: HTMLDialogElement): () => void {
    const opener = document.activeElement;
    dialog.showModal();
    dialog.querySelector<HTMLElement>('[data-autofocus], input, textarea')?.focus();
    return () => {
      if (opener instanceof HTMLElement) opener.focus();
    };
  }

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    onsubmit?.();
  }
</script>

<dialog aria-label={title} class={{ bare }} style:width="{width}px" {onclose} {@attach open}>
  <form onsubmit={submit}>
    {#if !bare}
      <header>
        <h2>{title}</h2>
        <Button variant="ghost" icon={X} label="Close" onclick={onclose} />
      </header>
    {/if}
    <div class="body">{@render children()}</div>
    {#if footer}<footer>{@render footer()}</footer>{/if}
  </form>
</dialog>

<style>
  dialog {
    max-width: calc(100vw - 48px);
    margin-top: 10vh;
    padding: 0;
    border: 1px solid var(--border-strong);
    border-radius: 10px;
    background: var(--bg-raised);
    box-shadow: var(--shadow);
    color: var(--text);
    font: var(--text-md) / 1.45 var(--font);
    font-variant-ligatures: none;
    white-space: normal;
  }

  dialog::backdrop {
    background: rgb(10 14 22 / 45%);
  }

  form {
    display: flex;
    flex-direction: column;
    max-height: 80vh;
  }

  header {
    display: flex;
    align-items: center;
    justify-content: space-between;
    padding: var(--space-3) var(--space-3) var(--space-2) var(--space-4);
  }

  h2 {
    font-size: var(--text-lg);
  }

  .body {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-3);
    padding: var(--space-1) var(--space-4) var(--space-4);
    overflow: auto;
  }

  .bare .body {
    padding: 0;
  }

  footer {
    display: flex;
    align-items: center;
    justify-content: flex-end;
    gap: var(--space-2);
    padding: var(--space-3) var(--space-4);
    border-top: 1px solid var(--border);
  }
</style>
