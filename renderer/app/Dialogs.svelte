<script lang="ts">
  import { dialogs } from './layout.svelte';
  import Palette from './Palette.svelte';
  import ShortcutList from './ShortcutList.svelte';

  const DIALOGS = { palette: Palette, shortcuts: ShortcutList };

  const Open = $derived(dialogs.open && DIALOGS[dialogs.open]);
</script>

{#if Open}<Open onclose={() => (dialogs.open = undefined)} />{/if}
