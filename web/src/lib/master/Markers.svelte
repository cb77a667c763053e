<script lang="ts">
  import { mutate } from '$lib/api';
  import { MoveMarker } from '$lib/map/operations';
  import type { Hex } from '$lib/map/types';
  import MarkerList from '$lib/play/Markers.svelte';
  import { attempt, Button } from '$lib/ui';
  import type { Desk } from './desk.svelte';

  let { desk }: { desk: Desk } = $props();

  $effect(() => desk.use(() => ({ onpick })));

  function onpick(hex: Hex): void {
    const id = desk.moving?.id;
    desk.moving = undefined;
    if (id) void attempt(() => mutate(MoveMarker, { id, hex }));
  }

  function oninspect(hex: Hex): void {
    desk.spot = { q: hex.q, r: hex.r };
    desk.show(hex);
  }
</script>

<MarkerList mapId={desk.truthId} {oninspect} onmove={(marker) => (desk.moving = marker)} />
{#if desk.moving}
  <p class="cluster" role="status">
    Pick the marker's new hex. <Button small onclick={() => (desk.moving = undefined)}>Cancel</Button>
  </p>
{:else}
  <Button disabled={!desk.spot} onclick={() => (desk.marking = desk.spot)}>Mark the picked hex</Button>
{/if}
<p class="muted">Shift-click the truth to place a marker, and drag a flag to move it. No player sees them.</p>
