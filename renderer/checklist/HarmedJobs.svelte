<script lang="ts">
  import Callout from '../ui/Callout.svelte';
  import { counted } from '../ui/format';
  import JobLink from '../ui/JobLink.svelte';

  const { jobs }: { jobs: string[] } = $props();
</script>

<Callout tone="critical">
  <strong>Kills or requeues {counted(jobs.length, 'job')}</strong>
  <p>
    {#each jobs as job (job)}<JobLink {job} />{/each}
  </p>
</Callout>

<style>
  p {
    display: flex;
    flex-wrap: wrap;
    gap: 0 var(--space-2);
    max-height: 96px;
    overflow: auto;
  }
</style>
