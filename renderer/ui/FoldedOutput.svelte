<script lang="ts">
  import Badge from './Badge.svelte';
  import type { Tone } from './types';

  interface Props {
    tone: Tone;
    verdict: string;
    about: string;
    output: string | undefined;
  }

  const { tone, verdict, about, output }: Props = $props();
</script>

<details open={tone !== 'ok'}>
  <summary>
    <Badge {tone}>{verdict}</Badge>
    <span class="muted">{about}</span>
  </summary>
  <pre>{output?.trimEnd() || 'It printed nothing.'}</pre>
</details>

<style>
  summary {
    font-size: var(--text-sm);
  }

  pre {
    margin-top: var(--space-1);
    padding: var(--space-2);
    border-radius: var(--radius);
    background: var(--bg-inset);
    white-space: pre-wrap;
  }
</style>
