import { subscribe } from '$lib/api';
import { MapChanged } from '../operations';

const GATHER_MS = 500;

/**
 * Calls `react` soon after a map changes, as it does when its character moves. Call it during component setup.
 */
export function onMapChange(mapId: () => string | undefined, react: () => unknown): void {
  const id = $derived(mapId());
  $effect(() => {
    if (!id) return;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const stop = subscribe(MapChanged, { id }, () => {
      timer ??= setTimeout(() => {
        timer = undefined;
        react();
      }, GATHER_MS);
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  });
}
