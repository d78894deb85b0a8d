<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import Copy from '@lucide/svelte/icons/copy';
  import { untrack } from 'svelte';
  import type { SourceSummary } from '@shared/api/model';
  import type { Proof } from '@shared/evidence/proof';
  import { copyText } from '../core/notices.svelte';
  import { query } from '../core/query.svelte';
  import { selection } from '../core/selection.svelte';
  import Button from '../ui/Button.svelte';
  import EmptyState from '../ui/EmptyState.svelte';
  import { formatCount, proofPlace } from '../ui/format';
  import { FIRST_PAGE } from '../ui/paging';
  import Toolbar from '../ui/Toolbar.svelte';
  import VirtualList from '../ui/VirtualList.svelte';
  import SourceFacts from './SourceFacts.svelte';

  const { proof, source }: { proof: Proof; source: SourceSummary | undefined } = $props();
  let wanted = $state.raw(FIRST_PAGE);
  let list = $state<VirtualList>();

  const page = query('model.sourcePage', () => ({
    path: proof.source,
    from: wanted.offset + 1,
    count: wanted.limit,
  }));
  const lineCount = $derived(page.value?.lineCount ?? 0);
  const unread = $derived(new Set(page.value?.unread));

  const textOf = (line: number): string | undefined => page.value?.lines[line - page.value.from];

  $effect(() => {
    const index = (proof.line ?? 1) - 1;
    if (list) untrack(() => list?.reveal(index, 'centre'));
  });

  function goToLine({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    const line = Math.max(1, Math.min(lineCount, Math.round(input.valueAsNumber)));
    if (!Number.isNaN(line)) selection.showProof({ ...proof, line, text: '' });
  }

  function copyLine(line: number): Promise<void> {
    return copyText(`${proofPlace(proof)}: ${textOf(line) ?? proof.text}`);
  }
</script>

<Toolbar>
  <Button variant="ghost" icon={ChevronLeft} onclick={() => selection.go({ proof: undefined })}>
    All sources
  </Button>
  <h2 class="mono truncate spacer" title={proof.source}><bdi>{proof.source}</bdi></h2>
  <label class="inline-row muted">
    Line
    <input type="number" min="1" max={lineCount} value={proof.line} onchange={goToLine} />
    of {formatCount(lineCount)}
  </label>
  <Button
    variant="ghost"
    icon={Copy}
    label="Copy the line with its place"
    disabled={proof.line === null}
    onclick={() => copyLine(proof.line ?? 1)}
  />
</Toolbar>
{#if source}<SourceFacts {source} />{/if}

{#if page.error}
  <EmptyState title="This source cannot be shown">{page.error}</EmptyState>
{:else if lineCount > 0}
  <VirtualList
    bind:this={list}
    role="group"
    aria-label="Lines"
    count={lineCount}
    rowHeight={20}
    onpage={(next) => (wanted = next)}
  >
    {#snippet row(index)}
      {const line = $derived(index + 1)}
      <div class="line mono" aria-current={line === proof.line || undefined}>
        <span class="number" style:width="{String(lineCount).length + 2}ch">{line}</span>
        {#if unread.has(line)}
          <span class="flag" role="img" aria-label="In no known format" title="In no known format">
            ?
          </span>
        {:else}
          <span class="flag"></span>
        {/if}
        <span class="text">{textOf(line)}</span>
      </div>
    {/snippet}
  </VirtualList>
  {#if proof.line !== null && (textOf(proof.line) ?? proof.text).length > 80}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <pre role="group" aria-label="The whole line" tabindex="0">{textOf(proof.line) ??
        proof.text}</pre>
  {/if}
{:else if page.value}
  <EmptyState title="This source is empty">The command printed nothing.</EmptyState>
{/if}

<style>
  h2 {
    direction: rtl;
    text-align: left;
  }

  input {
    width: 84px;
    color: var(--text);
  }

  .line {
    display: flex;
    width: max-content;
    min-width: 100%;
    height: var(--row-height);
    padding-right: var(--space-4);
    line-height: var(--row-height);
  }

  .line[aria-current] {
    background: var(--highlight);
    box-shadow: inset 3px 0 var(--warning);
  }

  .number {
    color: var(--text-muted);
    text-align: right;
    user-select: none;
  }

  [aria-current] .number {
    color: var(--text);
    font-weight: 700;
  }

  .flag {
    width: 3ch;
    color: var(--warning);
    font-weight: 700;
    text-align: center;
    user-select: none;
  }

  .text {
    white-space: pre;
  }

  pre {
    flex: none;
    max-height: 25%;
    padding: var(--space-2) var(--space-3);
    overflow: auto;
    border-top: 1px solid var(--border);
    background: var(--bg-inset);
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
