<script lang="ts">
  import { session } from '$lib/api';
  import { Async, Button, LoadMore } from '$lib/ui';
  import { hexName } from '../hexes';
  import type { Hex, MapMarker } from '../types';
  import { liveMarkers } from './live.svelte';
  import MarkerActions from './MarkerActions.svelte';

  interface Props {
    mapId: string;
    oninspect: (hex: Hex) => void;
    onmove: (marker: MapMarker) => void;
  }

  let { mapId, oninspect, onmove }: Props = $props();

  const markers = liveMarkers(() => mapId);
</script>

<h2>Markers</h2>
<Async
  of={markers.pages}
  isEmpty={() => !markers.current.length}
  empty="No markers yet. Pick any hex to place one."
>
  <ul class="plain stack" aria-label="Markers">
    {#each markers.current as marker (marker.id)}
      <li>
        <p>
          <Button small variant="quiet" onclick={() => oninspect(marker.hex)}>{hexName(marker.hex)}</Button>
          {marker.text}
        </p>
        {#if session.can('MAP_WRITE')}<MarkerActions {marker} {onmove} />{/if}
      </li>
    {/each}
  </ul>
  <LoadMore of={markers.pages} />
</Async>
