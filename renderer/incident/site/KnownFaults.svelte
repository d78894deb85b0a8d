<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import Trash from '@lucide/svelte/icons/trash-2';
  import type { KnownFault } from '@shared/api/site-profile';
  import Button from '../../ui/Button.svelte';
  import { dayAt, newKnownFault } from './known-fault';
  import PatternSelect from './PatternSelect.svelte';

  let { faults = $bindable() }: { faults: KnownFault[] } = $props();
  const today = dayAt(Date.now() / 1000);

  function namesIn(text: string): string[] {
    return text.split(/[\s,]+/).filter(Boolean);
  }
</script>

<p class="muted">
  A finding stays quiet while tickets cover all of its nodes. It comes back when a ticket expires,
  or when another node fails in the same way.
</p>
{#each faults as fault, index (fault)}
  <div class="fault" role="group" aria-label="Known fault {index + 1}">
    <PatternSelect bind:value={fault.pattern} />
    <label class="field">
      Nodes
      <input
        class="mono"
        placeholder="any node"
        value={fault.nodes.join(' ')}
        onchange={(event) => (fault.nodes = namesIn(event.currentTarget.value))}
      />
    </label>
    <label class="field">Ticket <input required bind:value={fault.ticket} /></label>
    <label class="field">
      {fault.expires < today ? 'Expired on' : 'Quiet until'}
      <input type="date" required bind:value={fault.expires} />
    </label>
    <Button variant="ghost" icon={Trash} label="Remove" onclick={() => faults.splice(index, 1)} />
  </div>
{/each}
<div>
  <Button icon={Plus} onclick={() => faults.push(newKnownFault())}>Add a known fault</Button>
</div>

<style>
  .fault {
    display: grid;
    grid-template-columns: 210px minmax(0, 1fr) 120px 140px auto;
    align-items: end;
    gap: var(--space-2);
  }
</style>
