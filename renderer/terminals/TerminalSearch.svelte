<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronUp from '@lucide/svelte/icons/chevron-up';
  import X from '@lucide/svelte/icons/x';
  import Button from '../ui/Button.svelte';
  import SearchField from '../ui/SearchField.svelte';
  import type { Screen } from './screen';
  import { terminals } from './terminals.svelte';
  import { searchColors } from './theme';

  const { screen }: { screen: Screen } = $props();
  let field: SearchField;
  let text = $state('');
  let results = $state.raw({ resultIndex: -1, resultCount: 0 });

  const summary = $derived.by(() => {
    if (results.resultCount === 0) return text ? 'No matches' : '';
    if (results.resultIndex < 0) return `Over ${results.resultCount}`;
    return `${results.resultIndex + 1} of ${results.resultCount}`;
  });

  $effect(() => {
    if (terminals.searchRequests > 0) field.focus();
  });

  $effect(() => {
    const { search } = screen;
    const listener = search.onDidChangeResults((found) => (results = found));
    return () => {
      listener.dispose();
      search.clearDecorations();
    };
  });

  // The newest output is at the bottom, so a search starts there and goes up.
  $effect(() => void screen.search.findPrevious(text, { decorations: searchColors() }));

  function find(direction: 'findPrevious' | 'findNext'): void {
    screen.search[direction](text, { decorations: searchColors() });
  }

  function close(): void {
    screen.xterm.focus();
    terminals.searchRequests = 0;
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key === 'Enter') find(event.shiftKey ? 'findNext' : 'findPrevious');
    if (event.key === 'Escape') close();
  }
</script>

<div role="search" aria-label="Terminal">
  <span class="muted" role="status">{summary}</span>
  <SearchField label="Find in the terminal" bind:this={field} bind:value={text} {onkeydown} />
  <Button
    variant="ghost"
    icon={ChevronUp}
    label="Earlier match"
    onclick={() => find('findPrevious')}
  />
  <Button variant="ghost" icon={ChevronDown} label="Later match" onclick={() => find('findNext')} />
  <Button variant="ghost" icon={X} label="Close the search" onclick={close} />
</div>

<style>
  div {
    display: flex;
    align-items: center;
    gap: var(--space-1);
  }

  span {
    margin-right: var(--space-1);
    font-size: var(--text-sm);
    white-space: nowrap;
  }
</style>
