<script lang="ts">
  import type { PastNode } from '@shared/history/past/past-nodes';
  import type { NodeCondition } from '@shared/cluster/node';
  import { groupBy } from '@shared/base/collections';
  import { count, listOf } from '@shared/base/words';
  import ConditionIcon from '../ui/ConditionIcon.svelte';

  /** With more nodes than this, a tile is only its mark. */
  const MOST_NAMED = 96;

  interface Props {
    nodes: PastNode[];
    picked?: string;
    onpick: (node: string) => void;
  }

  const { nodes, picked, onpick }: Props = $props();
  const isCompact = $derived(nodes.length > MOST_NAMED);
  const tally = $derived([...groupBy(nodes, ({ state }) => state)]);

  function conditionOf({ state, cpus, cpusInUse }: PastNode): NodeCondition | undefined {
    if (state === 'in-use') return cpusInUse >= (cpus ?? Infinity) ? 'full' : 'partly-used';
    return state === 'unknown' ? undefined : state;
  }

  function detailOf({ state, cpus, cpusInUse, jobs }: PastNode): string {
    if (state !== 'in-use')
      return jobs.length > 0 ? `${state}, ${count(jobs.length, 'job')}` : state;
    return cpus === undefined ? count(cpusInUse, 'CPU') : `${cpusInUse}/${cpus} CPUs`;
  }

  function labelOf(node: PastNode): string {
    const leaked = node.leaked.length > 0 ? `, leaked ${listOf(node.leaked)}` : '';
    return `${node.name}: ${detailOf(node)}${leaked}`;
  }

  /** The map is one stop for Tab, and the arrow keys move within it. */
  function step({ key, currentTarget }: KeyboardEvent & { currentTarget: HTMLElement }): void {
    const { previousElementSibling: before, nextElementSibling: after } = currentTarget;
    const target = { ArrowLeft: before, ArrowRight: after }[key];
    if (target instanceof HTMLElement) target.focus();
  }
</script>

<div class={['map', { compact: isCompact }]}>
  {#each nodes as node, index (node.name)}
    {const condition = $derived(conditionOf(node))}
    <button
      type="button"
      class={{ leaked: node.leaked.length > 0, unknown: !condition }}
      title={labelOf(node)}
      aria-label={isCompact ? labelOf(node) : undefined}
      aria-pressed={node.name === picked}
      tabindex={index === 0 ? 0 : -1}
      onclick={() => onpick(node.name)}
      onkeydown={step}
    >
      {#if condition}<ConditionIcon {condition} />{:else}<span class="mark">?</span>{/if}
      {#if !isCompact}
        <span class="mono truncate">{node.name}</span>
        <span class="detail muted truncate">
          {detailOf(node)}{#if node.leaked.length > 0}, <b>{node.leaked.length} leaked</b>{/if}
        </span>
      {/if}
    </button>
  {/each}
</div>
<p class="muted">
  {tally.map(([state, alike]) => `${alike.length} ${state.replace('-', ' ')}`).join(', ')}
</p>

<style>
  .map {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(136px, 1fr));
    gap: 6px;
  }

  button {
    display: grid;
    grid-template-columns: 12px minmax(0, 1fr);
    align-items: center;
    gap: 0 6px;
    padding: 5px var(--space-2);
    border: 1px solid var(--border);
    border-radius: var(--radius);
  }

  .compact {
    grid-template-columns: repeat(auto-fill, 16px);
    gap: 1px;
  }

  .compact button {
    grid-template-columns: 12px;
    padding: 1px;
    border-color: transparent;
    border-radius: 3px;
  }

  button:hover {
    background: var(--bg-hover);
  }

  button[aria-pressed='true'] {
    background: var(--bg-selected);
  }

  .unknown {
    border-style: dashed;
  }

  .map .leaked {
    border-color: var(--critical);
  }

  .mark {
    color: var(--text-muted);
    font-size: var(--text-xs);
    line-height: 12px;
    text-align: center;
  }

  .detail {
    grid-column: 2;
    font-size: var(--text-xs);
  }

  b {
    color: var(--critical);
  }
</style>
