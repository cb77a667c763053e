<script lang="ts">
  import { paged, session } from '$lib/api';
  import { Async, Button, LoadMore } from '$lib/ui';
  import { hexName } from '../hexes';
  import { MapMarkers } from '../operations';
  import type { Hex, MapMarker } from '../types';
  import MarkerActions from './MarkerActions.svelte';

  interface Props {
    mapId: string;
    oninspect: (hex: Hex) => void;
    onmove: (marker: MapMarker) => void;
  }

  let { mapId, oninspect, onmove }: Props = $props();

  const markers = paged(
    MapMarkers,
    (data) => data.mapView?.markers,
    () => ({ id: mapId }),
  );
</script>

<h2>Markers</h2>
<Async of={markers} empty="No markers yet. Pick any hex to place one.">
  {#snippet children(all)}
    <ul class="plain stack" aria-label="Markers">
      {#each all as marker (marker.id)}
        <li>
          <p>
            <Button small variant="quiet" onclick={() => oninspect(marker.hex)}>{hexName(marker.hex)}</Button>
            {marker.text}
          </p>
          {#if session.can('MAP_WRITE')}<MarkerActions {marker} {onmove} />{/if}
        </li>
      {/each}
    </ul>
    <LoadMore of={markers} />
  {/snippet}
</Async>
