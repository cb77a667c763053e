<script lang="ts">
  import { query } from '$lib/api';
  import MapView from '$lib/map/MapView.svelte';
  import type { Hex } from '$lib/map/types';
  import { Async } from '$lib/ui';
  import { OwnMapAndPosition } from './queries';

  /** A contract's hexes, outlined on the character's own map. */
  let {
    hexes,
    focus,
    onpick,
  }: { hexes: readonly Hex[]; focus: readonly Hex[]; onpick?: (hex: Hex) => void } = $props();
  const own = query(OwnMapAndPosition);
  const character = $derived(own.data?.viewer.character);
</script>

<Async of={own} isEmpty={() => !character?.map} empty="You have no map to show it on.">
  {#if character?.map}
    <div class="card">
      <MapView
        mapId={character.map.id}
        position={character.position}
        selected={hexes}
        {focus}
        {onpick}
        inspector={!onpick}
        centerOnPick={!onpick}
        label="The ground wanted"
      />
    </div>
  {/if}
</Async>

<style>
  .card {
    position: relative;
    flex: none;
    height: min(22rem, 55dvh);
    padding: 0;
    overflow: hidden;
  }
</style>
