/** Reactive values that update less often than their inputs. Call these during component setup. */
import { untrack } from 'svelte';

const [DEBOUNCE_MS, MAX_STRETCH] = [100, 1.5];

/** Compares two flat objects, or two arrays. */
export function shallowEqual<T extends object>(a: T | null, b: T | null): boolean {
  if (!a || !b) return a === b;
  const keys = Object.keys(a) as (keyof T)[];
  return keys.length === Object.keys(b).length && keys.every((key) => a[key] === b[key]);
}

/**
 * Returns `items`, keeping the order of `old` and reusing its objects where they are equal, so that the DOM
 * changes little.
 */
export function reuseUnchanged<T extends { key: string }>(old: T[], items: T[]): T[] {
  const fresh = Object.fromEntries(items.map((item) => [item.key, item]));
  const kept = old.flatMap((item) => {
    const now = fresh[item.key];
    delete fresh[item.key];
    return now ? [shallowEqual(item, now) ? item : now] : [];
  });
  return [...kept, ...Object.values(fresh)];
}

/**
 * Like `$derived`, but what depends on it is not rechecked until the value really changes. That matters on
 * each frame of a pan.
 */
export function memo<T>(read: () => T, same: (a: T, b: T) => boolean = Object.is): () => T {
  let value = $state.raw(untrack(read));
  $effect.pre(() => {
    const next = read();
    if (!untrack(() => same(value, next))) value = next;
  });
  return () => value;
}

/**
 * Follows a scale once it stops changing or has changed a lot, because stretching the SVG costs much less
 * than redrawing it.
 */
export function debouncedScale(read: () => number): () => number {
  let scale = $state(untrack(read));
  $effect.pre(() => {
    const next = read();
    const stretch = next / untrack(() => scale);
    if (Math.max(stretch, 1 / stretch) > MAX_STRETCH) scale = next;
    const timer = setTimeout(() => (scale = next), DEBOUNCE_MS);
    return () => clearTimeout(timer);
  });
  return () => scale;
}
