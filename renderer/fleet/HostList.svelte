<script lang="ts">
  import type { HostSet } from '@shared/api/collect';
  import NodeLink from '../ui/NodeLink.svelte';

  const { set }: { set: HostSet } = $props();

  /** More than this read better as ranges. */
  const MOST_LINKS = 6;
</script>

{#if set.hosts.length <= MOST_LINKS}
  {#each set.hosts as host (host)}<NodeLink node={host} />{/each}
{:else}
  <span class="mono">{set.ranges}</span>
{/if}

<style>
  span {
    overflow-wrap: anywhere;
  }
</style>
