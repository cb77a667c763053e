import { paged, subscribe } from '$lib/api';
import { MapMarkers, MarkerChanged } from '../operations';

/** A map's markers, kept up to date by the server's pushes. Call it during component setup. */
export function liveMarkers(mapId: () => string) {
  const id = $derived(mapId());
  const pages = paged(
    MapMarkers,
    (data) => data.mapView?.markers,
    () => ({ id }),
  );
  // Pushes are applied to this, since a map may have fifty pages of markers. A new read replaces it.
  let current = $derived(pages.data ?? []);

  $effect(() => {
    if (id.startsWith('map_cht_')) return; // a chart has no markers
    return subscribe(MarkerChanged, { id }, async ({ markerChanged: { resync, markers, deletedIds } }) => {
      const kept = current.filter((old) => !deletedIds.includes(old.id));
      const added = markers.filter((it) => !kept.some((old) => old.id === it.id));
      current = [...kept.map((old) => markers.find((it) => it.id === old.id) ?? old), ...added];
      // A read that is underway may be from before this change.
      if (resync || pages.loading) await pages.refetch();
      if (resync && !pages.loading) current = pages.data ?? [];
    });
  });

  return {
    pages,
    get current() {
      return current;
    },
  };
}
