import { mutate, onReconnect, paged, request, session } from '$lib/api';
import { attempt } from '$lib/ui';
import { untrack } from 'svelte';
import { loadAtlas, type DrawnAtlas } from './atlas';
import { ChunkStore } from './chunks';
import { CHUNK, hexAt, type Hex } from './hexes';
import { MapExtent, MapMarkers, MoveMarker } from './operations';
import type { MapMarker } from './types';

/** The atlas's latest edition. Make it while a component starts. */
export function liveAtlas() {
  const edition = $derived(`${session.world.id} ${session.world.atlasEdition}`);
  let atlas = $state.raw<DrawnAtlas>();
  $effect(() => {
    const wanted = edition;
    // The ground can be drawn without the atlas, so a failure only waits for the connection to return.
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

/** Everything that one map reads from the server. Make it while a component starts. */
export function mapSource(mapId: () => string) {
  const id = $derived(mapId());
  const content = $derived(session.can('CONTENT_READ'));
  let changes = $state(0);
  let lifted = $state.raw<Hex[]>([]);
  const atlas = liveAtlas();

  const store = $derived(
    new ChunkStore(id, content, (hexes) => {
      untrack(() => changes++);
      if (hexes.length) lifted = hexes;
    }),
  );
  $effect(() => store.follow());

  const markers = paged(
    MapMarkers,
    (data) => data.mapView?.markers,
    () => ({ id }),
  );
  $effect(() => {
    if (markers.hasMore && !markers.loading && !markers.error) void untrack(markers.more);
  });

  return {
    /** The same store until the map's id changes. */
    get store() {
      return store;
    },
    /** The store, for a reader who must run again when it changes. */
    get live() {
      void changes;
      return store;
    },
    get lifted() {
      return lifted;
    },
    get atlas() {
      return atlas.current;
    },
    get markers() {
      return markers.data ?? [];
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
      return store.knownChunks.flatMap(({ x, y }) => [
        hexAt(x * CHUNK, y * CHUNK),
        hexAt((x + 1) * CHUNK - 1, (y + 1) * CHUNK - 1),
      ]);
    },
  };
}
