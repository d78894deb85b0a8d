import { engine } from '../app/engine';
import { type Place, selection } from '../app/selection.svelte';
import { incident } from './incident.svelte';

/** Dragging a slider moves the moment many times a second. Any other move is saved at once. */
const SAVE_AFTER_MS = 200;

/** Saves where the admin is, and goes back there when the incident is opened again. */
export function rememberPlace(): void {
  let restored = $state<string>();
  let lastMoment: number | undefined;

  async function restore(id: string | undefined): Promise<void> {
    const { place } = await engine.call('incident.view', {});
    if (id !== incident.id) return;
    if (place) selection.reset(place as Place);
    else if (restored !== undefined) selection.reset();
    restored = id;
  }

  $effect(() => void restore(incident.id));

  $effect(() => {
    const { id } = incident;
    const view = { place: selection.place };
    if (id === undefined || id !== restored) return;
    const delay = view.place.moment === lastMoment ? 0 : SAVE_AFTER_MS;
    lastMoment = view.place.moment;
    const timer = setTimeout(() => engine.call('incident.saveView', { id, view }), delay);
    return () => clearTimeout(timer);
  });
}
