<script lang="ts">
  import { Pane, PaneGroup } from 'paneforge';
  import { actions } from './app/actions.svelte';
  import Dialogs from './app/Dialogs.svelte';
  import Dock from './app/Dock.svelte';
  import DropZone from './app/DropZone.svelte';
  import EngineLost from './app/EngineLost.svelte';
  import { docks } from './app/layout.svelte';
  import { model } from './app/model.svelte';
  import Notices from './app/Notices.svelte';
  import { selection } from './app/selection.svelte';
  import { useShellActions } from './app/shell-actions.svelte';
  import StatusBar from './app/StatusBar.svelte';
  import Tabs from './app/Tabs.svelte';
  import TopBar from './app/TopBar.svelte';
  import ChecklistPane from './checklist/ChecklistPane.svelte';
  import FindingsPane from './findings/FindingsPane.svelte';
  import TerminalsPane from './terminals/TerminalsPane.svelte';
  import PopupMenu from './ui/PopupMenu.svelte';

  useShellActions();

  $effect(() => {
    docks.findings = model.hasEvidence;
  });

  $effect(() => {
    docks.checklist = (selection.finding ?? selection.pattern) !== undefined;
  });
</script>

<svelte:window onkeydowncapture={(event) => actions.handleKey(event)} />

<div class="app">
  <TopBar />
  <main>
    <PaneGroup direction="vertical" keyboardResizeBy={3}>
      <Pane order={1} minSize={20}>
        <PaneGroup direction="horizontal" keyboardResizeBy={2}>
          <Dock name="findings" label="Findings" order={1} size={20}><FindingsPane /></Dock>
          <Pane order={2} minSize={20}><Tabs /></Pane>
          <Dock name="checklist" label="Checklist" order={3} size={27}><ChecklistPane /></Dock>
        </PaneGroup>
      </Pane>
      <Dock name="terminals" label="Terminals" order={2} size={34}><TerminalsPane /></Dock>
    </PaneGroup>
  </main>
  <StatusBar />
</div>

<Dialogs />
<PopupMenu />
<DropZone />
<Notices />
<EngineLost />

<style>
  .app {
    display: grid;
    grid-template: auto minmax(0, 1fr) auto / minmax(0, 1fr);
    height: 100%;
  }
</style>
