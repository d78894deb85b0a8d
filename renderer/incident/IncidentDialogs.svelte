<script lang="ts">
  import ConfirmDialog from '../checklist/ConfirmDialog.svelte';
  import RemindersDialog from '../checklist/RemindersDialog.svelte';
  import UnlockDialog from '../checklist/UnlockDialog.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import ExportDialog from './ExportDialog.svelte';
  import { dialogs } from './incident.svelte';
  import NoteField from './NoteField.svelte';
  import RecentIncidents from './RecentIncidents.svelte';
  import RenameDialog from './RenameDialog.svelte';
  import SiteProfileDialog from './site/SiteProfileDialog.svelte';

  function onclose(): void {
    dialogs.open = undefined;
  }
</script>

{#if dialogs.open === 'rename'}
  <RenameDialog {onclose} />
{:else if dialogs.open === 'export'}
  <ExportDialog {onclose} />
{:else if dialogs.open === 'unlock'}
  <UnlockDialog {onclose} />
{:else if dialogs.open === 'reminders'}
  <RemindersDialog {onclose} />
{:else if dialogs.open === 'site'}
  <SiteProfileDialog {onclose} />
{:else if dialogs.open === 'note'}
  <Dialog title="Add a note" width={560} {onclose}><NoteField onsaved={onclose} /></Dialog>
{:else if dialogs.open === 'recent'}
  <Dialog title="Open an incident" width={560} {onclose}>
    <RecentIncidents onopened={onclose} />
  </Dialog>
{/if}

{#if dialogs.confirmation}
  <ConfirmDialog
    confirmation={dialogs.confirmation}
    onclose={() => (dialogs.confirmation = undefined)}
  />
{/if}
