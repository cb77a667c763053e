import type { mapSource } from '../data/source.svelte';
import { alignToSquares, expand, type HexRange } from '../hexes';
import type { MapAnnotation, MapMarker, Viewport } from '../types';
import { blockSize, detailAt, visibleRange, type Size } from '../viewport';
import type { AddedLabel } from './added-labels.svelte';
import { BlockCache } from './block-cache';
import type { RenderOptions } from './draw-block';
import { debouncedScale, memo, reuseUnchanged, shallowEqual } from './memo.svelte';
import { layOutSymbols, type MapSymbol } from './symbols';

/** How many hexes beyond the viewport are drawn, and how many are loaded. */
const [DRAW_MARGIN, LOAD_MARGIN] = [2, 10];

interface RendererInputs {
  viewport: () => Viewport | undefined;
  size: () => Size;
  world: () => HexRange;
  options: () => Pick<RenderOptions, 'grid' | 'heat' | 'wild' | 'colours' | 'art' | 'uncertainBelow'>;
  labels: () => AddedLabel[];
  markers: () => readonly MapMarker[];
  annotations: () => readonly MapAnnotation[];
}

/**
 * Loads the chunks that a viewport needs, and works out the blocks and symbols to show. A pan changes neither
 * of those until it crosses into a new block.
 */
export function mapRenderer(
  source: ReturnType<typeof mapSource>,
  { viewport, size, world, options, markers, annotations, labels }: RendererInputs,
) {
  const k = memo(() => viewport()?.k ?? 1);
  const detail = $derived(detailAt(k()));
  const side = $derived(blockSize(k()));
  const scale = debouncedScale(k);
  const range = memo(
    () => (viewport() && size().width ? visibleRange(viewport()!, size()) : null),
    shallowEqual,
  );
  const mounted = memo(() => range() && alignToSquares(expand(range()!, DRAW_MARGIN), side), shallowEqual);

  let frame = $state(0);
  const blockCache = $derived(
    new BlockCache(source.cache, world(), side, { ...options(), detail, atlas: source.atlas }),
  );
  const visible = $derived.by(() => {
    void [frame, source.live];
    return mounted() ? blockCache.covering(mounted()!) : { blocks: [], unfinished: false };
  });
  const blocks = memo(() => visible.blocks, shallowEqual);

  let laidOut: MapSymbol[] = [];
  const symbols = memo(() => {
    // Wait for the last block, so that the labels are laid out only once.
    if (!mounted() || visible.unfinished) return laidOut;
    const { atlas, cache } = source;
    const tilesWithSymbols = visible.blocks.flatMap((block) => block.tilesWithSymbols);
    const sources = {
      atlas,
      tilesWithSymbols,
      markers: markers(),
      annotations: annotations(),
      added: labels(),
      wild: !!options().wild,
      tileAt: cache.tileAt,
      leads: cache.leads,
    };
    return (laidOut = reuseUnchanged(laidOut, layOutSymbols(sources, mounted()!, scale())));
  }, shallowEqual);

  $effect(() => {
    if (range()) source.cache.loadRange(expand(range()!, LOAD_MARGIN));
  });
  $effect(() => {
    if (!visible.unfinished) return;
    const request = requestAnimationFrame(() => frame++);
    return () => cancelAnimationFrame(request);
  });

  return {
    get range() {
      return range();
    },
    /** The scale to draw at. */
    get k() {
      return scale();
    },
    get busy() {
      return visible.unfinished || scale() !== k();
    },
    get blocks() {
      return blocks();
    },
    get symbols() {
      return symbols();
    },
  };
}
