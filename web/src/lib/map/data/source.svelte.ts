import { untrack } from 'svelte';
import { mutate, onReconnect, request, session } from '$lib/api';
import { attempt } from '$lib/ui';
import { CHUNK_SIZE, hexAt, type Hex } from '../hexes';
import { liveMarkers } from '../markers/live.svelte';
import { MapExtent, MoveMarker } from '../operations';
import type { MapMarker } from '../types';
import { loadAtlas, type DrawnAtlas } from './atlas';
import { ChunkCache } from './chunk-cache';

/** The atlas's latest edition. Call it during component setup. */
export function liveAtlas() {
  const edition = $derived(`${session.world.id} ${session.world.atlasEdition}`);
  let atlas = $state.raw<DrawnAtlas>();
  $effect(() => {
    const wanted = edition;
    // A map can be drawn without the atlas, so a failure is ignored, and retried on reconnection.
    const load = () =>
      loadAtlas(wanted).then(
        (loaded) => (atlas = loaded),
        () => {},
      );
    void untrack(load);
    return onReconnect(load);
  });

  return {
    get current() {
      return atlas;
    },
  };
}

/** Everything that one map fetches from the server. Call it during component setup. */
export function mapSource(mapId: () => string) {
  const id = $derived(mapId());
  const content = $derived(session.can('CONTENT_READ'));
  let changes = $state(0);
  let revealed = $state.raw<Hex[]>([]);
  const atlas = liveAtlas();

  const cache = $derived(
    new ChunkCache(id, content, (hexes) => {
      untrack(() => changes++);
      if (hexes.length) revealed = hexes;
    }),
  );
  $effect(() => cache.watch());

  const live = liveMarkers(() => id);
  const markers = live.pages;
  $effect(() => {
    if (markers.hasMore && !markers.loading && !markers.error) void untrack(markers.more);
  });

  return {
    /** The cache. It is the same object until the map's id changes. */
    get cache() {
      return cache;
    },
    /**
     * The same cache, read reactively: an effect that uses this runs again whenever the cache's contents
     * change.
     */
    get live() {
      void changes;
      return cache;
    },
    get revealed() {
      return revealed;
    },
    get atlas() {
      return atlas.current;
    },
    get markers() {
      return live.current;
    },
    async moveMarker({ id, hex }: MapMarker): Promise<void> {
      await attempt(() => mutate(MoveMarker, { id, hex }));
      await markers.refetch();
    },
    /** Hexes that span what the map knows: exactly for a small map, and by whole chunks for a large one. */
    async extent(): Promise<Hex[]> {
      const found = await request(MapExtent, { id }).then(
        ({ mapView }) => mapView?.search,
        () => undefined,
      );
      if (found && found.totalCount === found.nodes.length) return found.nodes;
      return cache.knownChunks.flatMap(({ x, y }) => [
        hexAt(x * CHUNK_SIZE, y * CHUNK_SIZE),
        hexAt((x + 1) * CHUNK_SIZE - 1, (y + 1) * CHUNK_SIZE - 1),
      ]);
    },
  };
}
