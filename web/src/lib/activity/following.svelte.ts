import { untrack } from 'svelte';
import { invalidate, subscribe } from '$lib/api';
import { ActivityAdded } from './operations';

/** A burst of news costs one refresh. */
const GATHER_MS = 300;

/**
 * Refreshes the screen whenever a feed gains an entry. Call it during component setup.
 * `end` is the feed's last cursor: null if the feed is empty, and undefined until it has been read.
 */
export function refreshOnActivity(end: () => string | null | undefined, guildId?: () => string): void {
  const isRead = $derived(end() !== undefined);
  const id = $derived(guildId?.());
  $effect(() => {
    if (!isRead) return;
    let timer: ReturnType<typeof setTimeout> | undefined;
    function refreshSoon(): void {
      timer ??= setTimeout(() => {
        timer = undefined;
        void invalidate();
      }, GATHER_MS);
    }
    // A guild's stream ends with the membership, which is news too.
    const stop = subscribe(ActivityAdded, { after: untrack(end), guildId: id }, refreshSoon, refreshSoon);
    return () => {
      stop();
      clearTimeout(timer);
    };
  });
}
