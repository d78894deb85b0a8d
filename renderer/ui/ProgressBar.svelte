<script lang="ts">
  /** With no fraction, it shows only that work goes on. */
  const { label, fraction }: { label: string; fraction?: number } = $props();
  const percent = $derived(fraction === undefined ? undefined : Math.round(fraction * 100));
</script>

<div class="track" role="progressbar" aria-label={label} aria-valuenow={percent}>
  <div class={['fill', { endless: percent === undefined }]} style:width="{percent ?? 30}%"></div>
</div>

<style>
  .track {
    min-width: 80px;
    height: 4px;
    overflow: hidden;
    border-radius: 2px;
    background: var(--border);
  }

  .fill {
    height: 100%;
    background: var(--accent);
  }

  @media (prefers-reduced-motion: no-preference) {
    .endless {
      animation: sweep 1.2s linear infinite;
    }
  }

  @keyframes sweep {
    from {
      transform: translateX(-100%);
    }

    to {
      transform: translateX(340%);
    }
  }
</style>
