<script lang="ts">
  import type { RedactionPreview } from '@shared/api/report';
  import { KIND_TITLES, REACH_NOTES } from '@shared/report/redaction/wording';
  import Callout from '../ui/Callout.svelte';
  import { counted, formatCount } from '../ui/format';
  import Segmented from '../ui/Segmented.svelte';

  const { preview }: { preview: RedactionPreview } = $props();
  const { names, samples, unknownFiles, unreadFiles } = $derived(preview);

  const VIEWS = [
    { value: 'names', title: 'Names' },
    { value: 'samples', title: 'Before and after' },
  ];
  let view = $state('names');
</script>

{#if unknownFiles.count > 0}
  <Callout tone="warning">
    {counted(unknownFiles.count, 'file')} in no known format may hold names that were not found:
    <code>{unknownFiles.some.join(', ')}</code>
  </Callout>
{/if}
{#if unreadFiles.count > 0}
  <Callout>
    Left out, since they cannot be read as text: {counted(unreadFiles.count, 'file')}, such as
    <code>{unreadFiles.some[0]}</code>
  </Callout>
{/if}

<div><Segmented label="Show" options={VIEWS} bind:value={view} /></div>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, so the keyboard must reach it) -->
<section class="card" aria-label="What is replaced" tabindex="0">
  {#if view === 'names'}
    <table class="table">
      <thead><tr><th>Kind</th><th>Name</th><th>Stand-in</th><th>Note</th></tr></thead>
      {#each names as { kind, count, some } (kind)}
        <tbody>
          {#each some as { original, standIn, reach }, index (index)}
            <tr>
              {#if index === 0}
                <th scope="rowgroup" rowspan={some.length}>
                  {KIND_TITLES[kind]} ({count > some.length
                    ? `${some.length} of `
                    : ''}{formatCount(count)})
                </th>
              {/if}
              <td class="mono name">{original}</td>
              <td class="mono">{reach === 'kept' ? original : standIn}</td>
              <td class="muted">{REACH_NOTES[reach]}</td>
            </tr>
          {/each}
        </tbody>
      {/each}
    </table>
  {:else}
    {#each samples as { source, before, after } (source)}
      <figure>
        <figcaption class="muted truncate">{source}</figcaption>
        <pre><del>− {before}</del></pre>
        <pre><ins>+ {after}</ins></pre>
      </figure>
    {/each}
  {/if}
</section>

<style>
  section {
    height: 36vh;
    overflow: auto;
  }

  thead th {
    position: sticky;
    top: 0;
    background: var(--bg-panel);
  }

  tbody th {
    white-space: nowrap;
  }

  .name,
  pre {
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }

  figure {
    padding: var(--space-2) var(--space-3);
    border-bottom: 1px solid var(--border);
  }

  del,
  ins {
    text-decoration: none;
  }

  del {
    color: var(--critical);
  }

  ins {
    color: var(--ok);
  }
</style>
