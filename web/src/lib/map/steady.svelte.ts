/** Values that change less often than what they are worked out from. Make them while a component starts. */
import { untrack } from 'svelte';

const [REST_MS, MOST_STRETCH] = [100, 1.5];

/** Of two flat objects, or two lists. */
export function sameFields<T extends object>(a: T | null, b: T | null): boolean {
  if (!a || !b) return a === b;
  const keys = Object.keys(a) as (keyof T)[];
  return keys.length === Object.keys(b).length && keys.every((key) => a[key] === b[key]);
}

/** The items, with the least change to an old list of them: what stays keeps its order, and what is equal its identity. */
export function reusing<T extends { key: string }>(old: T[], items: T[]): T[] {
  const fresh = Object.fromEntries(items.map((item) => [item.key, item]));
  const kept = old.flatMap((item) => {
    const now = fresh[item.key];
    delete fresh[item.key];
    return now ? [sameFields(item, now) ? item : now] : [];
  });
  return [...kept, ...Object.values(fresh)];
}

/** Unlike `$derived`, it does not have everything that reads it checked again on each frame of a pan. */
export function steady<T>(read: () => T, same: (a: T, b: T) => boolean = Object.is): () => T {
  let value = $state.raw(untrack(read));
  $effect.pre(() => {
    const next = read();
    if (!untrack(() => same(value, next))) value = next;
  });
  return () => value;
}

/** Follows a scale once it rests or has gone far, since stretching a drawing costs much less than drawing it. */
export function lagging(read: () => number): () => number {
  let scale = $state(untrack(read));
  $effect.pre(() => {
    const next = read();
    const stretch = next / untrack(() => scale);
    if (Math.max(stretch, 1 / stretch) > MOST_STRETCH) scale = next;
    const timer = setTimeout(() => (scale = next), REST_MS);
    return () => clearTimeout(timer);
  });
  return () => scale;
}
