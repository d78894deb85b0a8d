<script lang="ts">
  import ListChecks from '@lucide/svelte/icons/list-checks';
  import ScrollText from '@lucide/svelte/icons/scroll-text';
  import type { Observation } from '@shared/patterns/observations/observation';
  import Meaning from '../catalogue/Meaning.svelte';
  import TeachButton from '../catalogue/rules/TeachButton.svelte';
  import { docks } from '../core/layout.svelte';
  import { selection } from '../core/selection.svelte';
  import Badge from '../ui/Badge.svelte';
  import Button from '../ui/Button.svelte';
  import LinkList from '../ui/LinkList.svelte';
  import ProofList from '../ui/ProofList.svelte';
  import Prose from '../ui/Prose.svelte';
  import Section from '../ui/Section.svelte';
  import { severityOf } from './findings.svelte';

  const { observation }: { observation: Observation } = $props();
  const { title, level, seen, nodes, jobs, lastAt, family, evidence } = $derived(observation);

  function showInLogs(): void {
    const job = jobs.length === 1 ? jobs[0] : undefined;
    const node = !job && nodes.length === 1 ? nodes[0] : undefined;
    selection.go({ tab: 'logs', moment: lastAt, job, node });
  }

  function startChecklist(): void {
    selection.go({ pattern: family });
    docks.checklist = true;
  }
</script>

<article class="page">
  <div class="summary">
    <h2><Prose text={title} /></h2>
    <div class="inline-row">
      <Badge tone={severityOf(observation)}>{level}</Badge>
      <Badge title="Worth reading, though it raises no alarm.">observation</Badge>
      {#if nodes.length > 0}<LinkList {nodes} />{/if}
      {#if jobs.length > 0}<LinkList {jobs} />{/if}
    </div>
    <p>{seen}</p>
    <Meaning explanation={observation} />
    <div class="inline-row">
      {#if lastAt}
        <Button small icon={ScrollText} onclick={showInLogs}>Show in the logs</Button>
      {/if}
      {#if family}
        <Button small icon={ListChecks} onclick={startChecklist}>Start a checklist</Button>
      {/if}
      <TeachButton {observation} />
    </div>
  </div>
  <Section title="The lines that say it"><ProofList proofs={evidence} /></Section>
</article>

<style>
  article {
    grid-template-columns: minmax(0, 1000px);
  }

  .summary {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 10px;
    overflow-wrap: anywhere;
  }

  h2 {
    font-size: var(--text-xl);
    letter-spacing: -0.01em;
  }

  p {
    max-width: 88ch;
    line-height: 1.55;
  }
</style>
