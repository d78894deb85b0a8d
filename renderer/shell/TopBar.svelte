<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import ArrowRight from '@lucide/svelte/icons/arrow-right';
  import Search from '@lucide/svelte/icons/search';
  import icon from '../../build/icon.svg';
  import CollectBar from '../collect/CollectBar.svelte';
  import ConnectionBar from '../connect/ConnectionBar.svelte';
  import IncidentBar from '../incident/IncidentBar.svelte';
  import Button from '../ui/Button.svelte';
  import Shortcut from '../ui/Shortcut.svelte';
  import { dialogs } from '../core/layout.svelte';
  import LookSelector from './LookSelector.svelte';
  import { selection } from '../core/selection.svelte';
</script>

<header>
  <h1><img src={icon} alt="qtriage" width="24" height="24" /></h1>
  <nav aria-label="Back and forward">
    <Button
      variant="ghost"
      icon={ArrowLeft}
      label="Back"
      disabled={!selection.canGoBack}
      onclick={() => selection.back()}
    />
    <Button
      variant="ghost"
      icon={ArrowRight}
      label="Forward"
      disabled={!selection.canGoForward}
      onclick={() => selection.forward()}
    />
  </nav>
  <IncidentBar />
  <span class="spacer"></span>
  <LookSelector />
  <ConnectionBar />
  <CollectBar />
  <Button variant="ghost" icon={Search} title="Commands" onclick={() => (dialogs.open = 'palette')}>
    <span class="visually-hidden">Commands</span>
    <Shortcut shortcut="Mod+K" />
  </Button>
</header>

<style>
  header {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    height: 44px;
    padding: 0 var(--space-1) 0 var(--space-3);
    border-bottom: 1px solid var(--border);
    background: var(--bg-panel);
  }

  h1,
  nav {
    display: flex;
  }
</style>
