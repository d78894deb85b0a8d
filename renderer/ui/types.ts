import type { LucideIcon } from '@lucide/svelte';

export type Icon = LucideIcon;

export type Tone = 'neutral' | 'accent' | 'critical' | 'warning' | 'ok' | 'info';

export interface MenuItem {
  title: string;
  icon?: Icon;
  disabled?: boolean;
  run: () => unknown;
}

export interface Column<Id extends string> {
  id: Id;
  title: string;
  /** A CSS grid track. */
  width: string;
  isNumber?: boolean;
}

export interface Sort<Id extends string> {
  by: Id;
  descending: boolean;
}
