<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import type { NotChecked } from '@shared/patterns/finding';
  import { copyText } from '../app/notices.svelte';
  import Button from '../ui/Button.svelte';
  import CommandBlock from '../ui/CommandBlock.svelte';

  const { notChecked }: { notChecked: NotChecked[] } = $props();
  const commands = $derived([...new Set(notChecked.flatMap(({ needs }) => needs))]);
</script>

<div class="list">
  <p class="muted">These count as neither passed nor failed. Run a command and paste its output.</p>
  <Button small icon={Copy} onclick={() => copyText(commands.join('\n'))}>Copy all commands</Button>
  {#each notChecked as { pattern, title, needs } (pattern)}
    <div class="field">
      {title}
      {#each needs as command, index (index)}<CommandBlock {command} />{/each}
    </div>
  {/each}
</div>

<style>
  .list {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-3);
    padding: var(--space-1) var(--space-2) var(--space-3);
    font-size: var(--text-sm);
  }
</style>
