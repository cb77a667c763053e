import { untrack } from 'svelte';
import { version } from '$app/environment';
import { session } from './session.svelte';

/**
 * Keeps unsaved work through a change of tool, tab or screen, and a reload. Call it during component setup.
 * `capture` gives the work as plain data, and `restore` is called at once if some was kept.
 * Returns the function that drops it, for work that ends together with its component.
 */
export function keepDraft<Draft>(
  name: string,
  capture: () => Draft,
  restore: (kept: Draft) => unknown,
): () => void {
  // Another build's drafts may have another shape.
  const storage = untrack(() => session.storage(`draft ${version}`));
  const kept = storage.getItem(name);
  let dropped = false;
  if (kept) untrack(() => restore(JSON.parse(kept)));
  $effect(() => {
    const text = JSON.stringify(capture());
    if (!dropped) storage.setItem(name, text);
  });
  return () => {
    dropped = true;
    storage.removeItem(name);
  };
}
