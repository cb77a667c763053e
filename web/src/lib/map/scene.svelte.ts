import { Blocks } from './blocks';
import { blockSize, detailAt, visibleSpan, type Size } from './camera';
import { squared, widen, type Span } from './hexes';
import { arrange, type Place } from './places';
import type { mapSource } from './source.svelte';
import { lagging, reusing, sameFields, steady } from './steady.svelte';
import type { MapAnnotation, MapMarker, View } from './types';

/** In hexes around the viewport. */
const [MOUNTED, LOADED] = [2, 3];

interface Staging {
  view: () => View | undefined;
  size: () => Size;
  world: () => Span;
  look: () => { grid: boolean; heat: boolean };
  markers: () => readonly MapMarker[];
  annotations: () => readonly MapAnnotation[];
}

/** What a view needs loaded and mounted. A pan changes neither blocks nor places until it crosses into a new block. */
export function mapScene(
  source: ReturnType<typeof mapSource>,
  { view, size, world, look, markers, annotations }: Staging,
) {
  const k = steady(() => view()?.k ?? 1);
  const detail = $derived(detailAt(k()));
  const side = $derived(blockSize(k()));
  const scale = lagging(k);
  const span = steady(() => (view() && size().width ? visibleSpan(view()!, size()) : null), sameFields);
  const mounted = steady(() => span() && squared(widen(span()!, MOUNTED), side), sameFields);

  let frame = $state(0);
  const drawn = $derived(new Blocks(source.store, world(), side, { ...look(), detail, atlas: source.atlas }));
  const cover = $derived.by(() => {
    void [frame, source.live];
    return mounted() ? drawn.covering(mounted()!) : { blocks: [], unfinished: false };
  });
  const blocks = steady(() => cover.blocks, sameFields);

  let arranged: Place[] = [];
  const places = steady(() => {
    // Labels wait for the last block, so that they are arranged once.
    if (!mounted() || cover.unfinished) return arranged;
    const { atlas, store } = source;
    const notable = cover.blocks.flatMap((block) => block.notable);
    const sources = {
      atlas,
      notable,
      markers: markers(),
      annotations: annotations(),
      tileAt: store.tileAt,
      leads: store.leads,
    };
    return (arranged = reusing(arranged, arrange(sources, mounted()!, scale())));
  }, sameFields);

  $effect(() => {
    if (span()) source.store.want(widen(span()!, LOADED));
  });
  $effect(() => {
    if (!cover.unfinished) return;
    const request = requestAnimationFrame(() => frame++);
    return () => cancelAnimationFrame(request);
  });

  return {
    get span() {
      return span();
    },
    /** The scale to draw at. */
    get k() {
      return scale();
    },
    get busy() {
      return cover.unfinished || scale() !== k();
    },
    get blocks() {
      return blocks();
    },
    get places() {
      return places();
    },
  };
}
