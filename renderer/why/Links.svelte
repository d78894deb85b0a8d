<script lang="ts">
  import JobLink from '../ui/JobLink.svelte';
  import NodeLink from '../ui/NodeLink.svelte';

  const FIRST_SHOWN = 8;

  const { kind, names }: { kind: 'node' | 'job'; names: string[] } = $props();
  let limit = $state(FIRST_SHOWN);
</script>

<span class="inline-row">
  {#each names.slice(0, limit) as name (name)}
    {#if kind === 'node'}<NodeLink node={name} />{:else}<JobLink job={name} />{/if}
  {/each}
  {#if names.length > limit}
    <button type="button" class="link" onclick={() => (limit *= 10)}>
      and {names.length - limit} more
    </button>
  {/if}
</span>
