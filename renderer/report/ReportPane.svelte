<script lang="ts" module>
  import { REPORT_FORMATS } from '@shared/api/report';
  import { type Action, actions } from '../app/actions.svelte';
  import { model } from '../app/model.svelte';
  import { copyReport, exporting, exportReport, FORMAT_NAMES } from './exports.svelte';

  const enabled = (): boolean => model.hasEvidence;

  actions.add([
    ...REPORT_FORMATS.map((format): Action => ({
      id: `report.${format}`,
      title: `Export the report as ${FORMAT_NAMES[format]}…`,
      menu: 'File',
      enabled,
      run: () => exportReport(format),
    })),
    {
      id: 'report.copy',
      title: 'Copy the report as Markdown',
      menu: 'File',
      enabled,
      run: copyReport,
    },
  ]);
</script>

<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import Download from '@lucide/svelte/icons/download';
  import FileText from '@lucide/svelte/icons/file-text';
  import Pencil from '@lucide/svelte/icons/pencil';
  import { entriesOf } from '@shared/api/journal';
  import type { Draft } from '@shared/report/story';
  import { engine } from '../app/engine';
  import { query } from '../app/query.svelte';
  import Button from '../ui/Button.svelte';
  import EmptyState from '../ui/EmptyState.svelte';
  import Toolbar from '../ui/Toolbar.svelte';
  import ReportEditor from './ReportEditor.svelte';
  import ReportPreview from './ReportPreview.svelte';

  const report = query(
    'report.preview',
    () => (model.hasEvidence ? { redact: exporting.redact } : undefined),
    ['model.changed', 'incident.journalChanged', 'incident.changed'],
  );
  const journal = query('incident.journal', () => ({}), ['incident.journalChanged']);
  let draft = $derived<Draft>(
    entriesOf(journal.value ?? [], 'report-draft').at(-1) ?? { leftOut: [] },
  );
  let editing = $state(true);

  async function save(changed: Draft): Promise<void> {
    draft = changed;
    await engine.call('incident.record', { event: { ...changed, type: 'report-draft' } });
  }
</script>

{#if !model.hasEvidence}
  <EmptyState icon={FileText} title="Nothing to report yet">
    Open, paste or collect some evidence. The report is written from it as you work.
  </EmptyState>
{:else}
  <Toolbar title="Report">
    <Button icon={Pencil} pressed={editing} onclick={() => (editing = !editing)}>Edit</Button>
    <span class="spacer"></span>
    <Button icon={Copy} label="Copy for a forum or ticket" onclick={copyReport} />
    {#each REPORT_FORMATS as format (format)}
      <Button icon={Download} onclick={() => exportReport(format)}>{FORMAT_NAMES[format]}</Button>
    {/each}
  </Toolbar>
  <div class="columns">
    {#if report.value}
      {#if editing}<ReportEditor report={report.value} {draft} onchange={save} />{/if}
      <ReportPreview report={report.value} linked />
    {:else if report.error}
      <EmptyState icon={FileText} title="The report could not be written">
        {report.error}
        {#snippet actions()}<Button onclick={report.refresh}>Try again</Button>{/snippet}
      </EmptyState>
    {:else}
      <EmptyState icon={FileText} title="Writing the report…" />
    {/if}
  </div>
{/if}

<style>
  .columns {
    display: flex;
    flex: 1;
    min-height: 0;
  }
</style>
