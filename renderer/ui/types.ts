import type { LucideIcon } from '@lucide/svelte';

export type Icon = LucideIcon;

export type Tone = 'neutral' | 'accent' | 'critical' | 'warning' | 'ok' | 'info';

export interface MenuItem {
  title: string;
  icon?: Icon;
  disabled?: boolean;
  run: () => unknown;
}
