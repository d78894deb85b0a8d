<script lang="ts">
  import Button from '../ui/Button.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import { engine } from './engine';
  import { host } from './host';

  const onDesktop = host.kind === 'desktop';
  let isLost = $state(false);
  let isUnreachable = $state(false);

  void engine.lost.then(() => (isLost = true));

  async function recover(): Promise<void> {
    // Reloading while nothing listens would leave only the browser's error page.
    isUnreachable = !onDesktop && !(await fetch('./').catch(() => undefined))?.ok;
    if (!isUnreachable) location.reload();
  }
</script>

{#if isLost}
  <Dialog title="The engine has stopped" onclose={recover} onsubmit={recover}>
    {#if onDesktop}
      <p>
        Everything that was shown as saved is on disk. Restarting reopens the incident. You will
        need to connect to the cluster again.
      </p>
    {:else}
      <p>
        The link to <code>qtriage serve</code> has dropped. If a tunnel closed, open it and reconnect.
        If the command ended, run it again and pick this incident from the recent ones.
      </p>
      {#if isUnreachable}<p role="alert"><strong>It still does not answer.</strong></p>{/if}
    {/if}
    {#snippet footer()}
      <Button type="submit" variant="primary" data-autofocus>
        {onDesktop ? 'Restart and reopen' : 'Reconnect'}
      </Button>
    {/snippet}
  </Dialog>
{/if}
