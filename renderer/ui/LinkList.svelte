<script lang="ts">
  import { formatCount } from './format';
  import JobLink from './JobLink.svelte';
  import NodeLink from './NodeLink.svelte';

  interface Props {
    nodes?: string[];
    jobs?: string[];
    /** How many are shown until the admin asks for more. */
    most?: number;
  }

  const MORE = 200;

  const { nodes = [], jobs = [], most = 12 }: Props = $props();
  const total = $derived(nodes.length + jobs.length);
  let shown = $derived(total > most + 1 ? most : total);
</script>

<span>
  {#each nodes.slice(0, shown) as node, index (index)}<NodeLink {node} />{/each}
  {#each jobs.slice(0, shown) as job, index (index)}<JobLink {job} />{/each}
  {#if total > shown}
    <button type="button" class="link" onclick={() => (shown += MORE)}>
      and {formatCount(total - shown)} more
    </button>
  {/if}
</span>

<style>
  span > :global(button) {
    margin-right: 10px;
  }
</style>
