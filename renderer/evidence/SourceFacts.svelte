<script lang="ts">
  import type { SourceSummary } from '@shared/api/model';
  import Badge from '../ui/Badge.svelte';
  import Callout from '../ui/Callout.svelte';
  import { counted, formatTime } from '../ui/format';

  const { source }: { source: SourceSummary } = $props();
  const { host, command, capturedAt, exit, format, partial, unreadLines } = $derived(source);
</script>

<div class="facts">
  <div class="inline-row">
    {#if command}
      <code><span class="muted">{host}$</span> {command}</code>
    {:else if host}
      <span class="muted">From {host}</span>
    {/if}
    {#if capturedAt}<span class="muted">at {formatTime(capturedAt)}</span>{/if}
    {#if exit}<Badge tone="critical">exit {exit}</Badge>{/if}
    <span class="spacer"></span>
    <span class="muted">{format ? `Read as ${format}` : 'Not recognised'}</span>
    {#if partial}<Badge title="It may leave out jobs or nodes">partial</Badge>{/if}
    {#if unreadLines > 0}
      <Badge tone="warning">{counted(unreadLines, 'line')} not understood, marked ?</Badge>
    {/if}
  </div>
  {#each source.problems as problem, index (index)}
    <Callout tone="warning">{problem}</Callout>
  {/each}
</div>

<style>
  .facts {
    display: grid;
    flex: none;
    gap: 6px;
    max-height: 30%;
    padding: 6px var(--space-3);
    overflow: auto;
    border-bottom: 1px solid var(--border);
    background: var(--bg-panel);
    font-size: var(--text-sm);
    overflow-wrap: anywhere;
  }
</style>
