import { Blocks } from './blocks';
import { blockSize, NEAR, visibleSpan, type Size } from './camera';
import { squared, widen, type Span } from './hexes';
import { arrange } from './places';
import type { mapSource } from './source.svelte';
import type { MapAnnotation, View } from './types';

/** In hexes around the viewport. */
const [MOUNTED, LOADED] = [2, 3];

interface Staging {
  view: () => View | undefined;
  size: () => Size;
  world: () => Span;
  look: () => { grid: boolean; heat: boolean };
  annotations: () => readonly MapAnnotation[];
}

/** Follows a span by value, so that an equal one made afresh changes nothing. */
function steady(read: () => Span | null) {
  const text = $derived(JSON.stringify(read()));
  const span = $derived(JSON.parse(text) as Span | null);
  return () => span;
}

/** What a view needs loaded and mounted. A pan changes neither blocks nor places until it crosses into a new block. */
export function mapScene(
  source: ReturnType<typeof mapSource>,
  { view, size, world, look, annotations }: Staging,
) {
  const k = $derived(view()?.k ?? 1);
  const near = $derived(k >= NEAR);
  const side = $derived(blockSize(k));
  const visible = steady(() => (view() && size().width ? visibleSpan(view()!, size()) : null));
  const span = $derived(visible());
  const covered = steady(() => span && squared(widen(span, MOUNTED), side));
  const mounted = $derived(covered());

  const drawn = $derived(new Blocks(source.store, world(), { ...look(), near, atlas: source.atlas }));
  const blocks = $derived(mounted && source.live ? drawn.covering(mounted, side) : []);
  const places = $derived.by(() => {
    const notable = blocks.flatMap((block) => block.notable);
    const { atlas, markers, store } = source;
    return mounted
      ? arrange({ atlas, notable, markers, annotations: annotations(), tileAt: store.tileAt }, mounted, k)
      : [];
  });

  $effect(() => {
    if (span) source.store.want(widen(span, LOADED));
  });
  $effect(() => {
    if (mounted && !source.live.busy) return drawn.prepare(mounted, side);
  });

  return {
    get span() {
      return span;
    },
    get blocks() {
      return blocks;
    },
    get places() {
      return places;
    },
  };
}
