<script lang="ts">
  import Info from '@lucide/svelte/icons/info';
  import OctagonAlert from '@lucide/svelte/icons/octagon-alert';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { Severity } from '@shared/patterns/finding';

  const ICONS = { critical: OctagonAlert, warning: TriangleAlert, info: Info };

  const { severity, size = 15 }: { severity: Severity; size?: number } = $props();
  const Glyph = $derived(ICONS[severity]);
</script>

<Glyph {size} color="var(--{severity})" role="img" aria-label={severity} />
