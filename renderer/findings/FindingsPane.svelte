<script lang="ts">
  import BookOpen from '@lucide/svelte/icons/book-open';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import FileQuestion from '@lucide/svelte/icons/file-question-mark';
  import Plus from '@lucide/svelte/icons/plus';
  import { actions, useActions } from '../core/actions.svelte';
  import { dialogs } from '../core/layout.svelte';
  import { model } from '../core/model.svelte';
  import { selection } from '../core/selection.svelte';
  import Badge from '../ui/Badge.svelte';
  import Button from '../ui/Button.svelte';
  import EmptyState from '../ui/EmptyState.svelte';
  import { openMenu } from '../ui/menu.svelte';
  import ProgressBar from '../ui/ProgressBar.svelte';
  import Toolbar from '../ui/Toolbar.svelte';
  import FindingRow from './FindingRow.svelte';
  import { useFindings } from './findings.svelte';
  import Group from './Group.svelte';
  import NotCheckedList from './NotCheckedList.svelte';
  import ObservationRow from './ObservationRow.svelte';
  import UnreadNote from './UnreadNote.svelte';

  const QUIET = [
    { standing: 'known', title: 'Known faults' },
    { standing: 'dismissed', title: 'Dismissed' },
    { standing: 'over', title: 'Already over' },
  ];

  const OBSERVATIONS_SHOWN = 5;

  const findings = useFindings();
  const { diagnosis } = findings;
  const notChecked = $derived(diagnosis.value?.notChecked ?? []);
  const current = $derived(findings.observations.filter(({ isOver }) => !isOver));
  const isWorthReading = $derived((findings.observed.value?.worthReading ?? 0) > 0);
  const past = $derived(findings.observations.filter(({ isOver }) => isOver));
  const enabled = (): boolean => findings.open.length > 0;

  useActions([
    {
      id: 'finding.next',
      title: 'Next finding',
      menu: 'Go',
      shortcut: 'F8',
      enabled,
      run: () => findings.step(1),
    },
    {
      id: 'finding.previous',
      title: 'Previous finding',
      menu: 'Go',
      shortcut: 'Shift+F8',
      enabled,
      run: () => findings.step(-1),
    },
  ]);

  function offerEvidence(event: Event): void {
    const openers = actions.all.filter(({ id }) => /^open\.(files|folder|paste)$/.test(id));
    openMenu(
      event,
      openers.map(({ id, title }) => ({ title, run: () => actions.run(id) })),
    );
  }
</script>

<Toolbar title="Findings">
  {#if findings.open.length > 0}<Badge>{findings.open.length}</Badge>{/if}
  <span class="spacer"></span>
  <Button variant="ghost" small icon={Plus} label="Add evidence" onclick={offerEvidence} />
  <Button
    variant="ghost"
    small
    icon={BookOpen}
    label="Catalogue of failures"
    onclick={() => (dialogs.open = 'catalogue')}
  />
</Toolbar>

<div class="list">
  {#if diagnosis.loading}
    <div class="progress"><ProgressBar label="Looking for known failures" /></div>
  {/if}
  {#each findings.open as listed (listed.finding.id)}
    <FindingRow {listed} />
  {:else}
    <div>
      {#if diagnosis.error}
        <EmptyState title="The checks did not finish">
          {diagnosis.error}
          {#snippet actions()}<Button onclick={diagnosis.refresh}>Try again</Button>{/snippet}
        </EmptyState>
      {:else if !model.hasEvidence}
        <EmptyState title="No evidence yet">Open files, paste output or connect.</EmptyState>
      {:else if isWorthReading}
        <p class="muted verdict">
          {findings.observed.value?.isAnyKnown
            ? 'This is worth reading.'
            : 'No known failure was found, but this is worth reading.'}
        </p>
      {:else if findings.observed.loading}
        <EmptyState title="No open findings so far">Looking for other errors…</EmptyState>
      {:else if model.summary?.recognisedCount === 0}
        <EmptyState icon={FileQuestion} title="Nothing was recognised">
          So nothing was checked. Add the output of <code>pbsnodes -av</code> and
          <code>qstat -f</code>, or a daemon’s log.
          {#snippet actions()}
            <Button onclick={() => selection.go({ tab: 'evidence' })}>See the files</Button>
          {/snippet}
        </EmptyState>
      {:else if diagnosis.loading}
        <EmptyState title="Checking the evidence…" />
      {:else}
        <EmptyState icon={CircleCheck} title="No open findings">
          {notChecked.length > 0 ? 'Some checks need more evidence: see below.' : ''}
          If something is still wrong, start from its symptom in the catalogue.
        </EmptyState>
      {/if}
    </div>
  {/each}

  {#if model.hasEvidence}
    {#if current.length > 0}
      <div role="group" aria-label="Observations">
        {#if findings.open.length > 0 || !isWorthReading}<h3 class="eyebrow verdict">
            Also seen
          </h3>{/if}
        {#each current.slice(0, OBSERVATIONS_SHOWN) as observation (observation.id)}
          <ObservationRow {observation} />
        {/each}
      </div>
    {/if}
    <UnreadNote />
    <div class="rest">
      <Group title="More observations" count={Math.max(0, current.length - OBSERVATIONS_SHOWN)}>
        {#each current.slice(OBSERVATIONS_SHOWN) as observation (observation.id)}
          <ObservationRow {observation} />
        {/each}
      </Group>
      {#each QUIET as { standing, title } (standing)}
        {const quiet = $derived(findings.all.filter((each) => each.standing === standing))}
        <Group {title} count={quiet.length}>
          {#each quiet as listed, index (index)}<FindingRow {listed} />{/each}
        </Group>
      {/each}
      <Group title="Errors that have stopped" count={past.length}>
        {#each past as observation (observation.id)}<ObservationRow {observation} />{/each}
      </Group>
      <Group title="Not checked" count={notChecked.length}><NotCheckedList {notChecked} /></Group>
    </div>
  {/if}
</div>

<style>
  .list {
    position: relative;
    flex: 1;
    padding: 6px;
    overflow: auto;
  }

  .verdict {
    padding: 6px var(--space-2);
  }

  .progress {
    position: absolute;
    inset: 0 0 auto;
  }

  .rest:has(:global(details)) {
    margin-top: 6px;
    padding-top: 6px;
    border-top: 1px solid var(--border);
  }
</style>
