<script lang="ts">
  /** Shows what stands between backticks as code. All of it stays text. */
  const { text }: { text: string } = $props();
</script>

{#each text.split(/`([^`]+)`/) as part, index (index)}
  {#if index % 2 === 1}<code>{part}</code>{:else}{part}{/if}
{/each}
