import type { MenuItem } from './types';

/** The window has one pop-up menu, so that ten thousand links need not have one each. */
export const popup = $state<{ menu?: { anchor: HTMLElement; items: MenuItem[] } }>({});

/** Opens a menu under the element that was clicked. */
export function openMenu(event: Event, items: MenuItem[]): void {
  event.preventDefault();
  popup.menu = { anchor: event.currentTarget as HTMLElement, items };
}
