<script lang="ts">
  import { hexName } from '$lib/map/hexes';
  import { liveMarkers } from '$lib/map/markers/live.svelte';
  import type { Hex } from '$lib/map/types';
  import { Async, Button, LoadMore } from '$lib/ui';
  import { byline } from './pins';

  let { mapId, onshow }: { mapId: string; onshow: (hex: Hex) => void } = $props();
  const pins = liveMarkers(() => mapId);
</script>

<section class="card stack" aria-label="Pins">
  <h2>Pins</h2>
  <Async of={pins.pages} isEmpty={() => !pins.current.length} empty="No pins yet.">
    <ul class="plain stack">
      {#each pins.current as pin (pin.id)}
        <li>
          <p>{pin.text}</p>
          <Button small variant="quiet" onclick={() => onshow(pin.hex)}>{hexName(pin.hex)}</Button>
          <small class="muted">{byline(pin)}</small>
        </li>
      {/each}
    </ul>
    <LoadMore of={pins.pages} />
  </Async>
</section>

<style>
  ul {
    max-height: 18rem;
    overflow: auto;
    overflow-wrap: anywhere;
  }
</style>
