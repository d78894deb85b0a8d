<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import type { SourceSummary } from '@shared/api/model';
  import { engine } from '../core/engine';
  import { selection } from '../core/selection.svelte';
  import Badge from '../ui/Badge.svelte';
  import Callout from '../ui/Callout.svelte';
  import { counted, formatTime } from '../ui/format';

  const { source }: { source: SourceSummary } = $props();
  const { host, command, capturedAt, exit, format, partial, unreadLines } = $derived(source);

  async function showNextUnread(): Promise<void> {
    const { path } = source;
    const line = await engine.call('state.nextUnread', { path, after: selection.proof?.line ?? 0 });
    selection.showProof({ source: path, line: line ?? null, text: '' });
  }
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
      <button type="button" title="Go to the next" onclick={showNextUnread}>
        <Badge tone="warning" icon={ArrowDown}>
          {counted(unreadLines, 'line')} in no known format
        </Badge>
      </button>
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
