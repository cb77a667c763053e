<!-- @component The game master's tab: gives the picked site a place, and lists those there are. -->
<script lang="ts">
  import { goto } from '$app/navigation';
  import { mutate, query } from '$lib/api';
  import { bare, hexName } from '$lib/map/hexes';
  import type { Desk } from '$lib/master/desk.svelte';
  import { Async, Button, label } from '$lib/ui';
  import { addressOf, drillInto } from './going';
  import { CreatePlace, Doorway } from './operations';
  import PlaceList from './PlaceList.svelte';

  let { desk }: { desk: Desk } = $props();

  const hex = $derived(desk.spot && bare(desk.spot));
  const doorway = query(Doorway, () => (hex ? { id: desk.truthId, ...hex, master: false } : null));
  const site = $derived(doorway.data?.mapView?.tile?.site);

  async function create(kind: 'SETTLEMENT' | 'WILDERNESS') {
    const { place } = (await mutate(CreatePlace, { input: { kind, hex } })).createPlace;
    if (place) await goto(addressOf(place));
  }
</script>

<div class="stack">
  {#if !hex}
    <p class="muted">Pick a site on a map, to go into it or give it a place.</p>
  {:else}
    <Async of={doorway} isEmpty={() => !site} empty="There is no site at {hexName(hex)}.">
      <h3>{site?.name ?? label(site?.kind ?? '')}</h3>
      {#if site?.place}
        <Button variant="primary" href={addressOf(site.place)}>Enter {site.place.name}</Button>
      {:else}
        <Button variant="primary" onclick={() => drillInto(hex)}>Generate its place</Button>
        <Button onclick={() => create('SETTLEMENT')}>Make an empty settlement</Button>
        <Button onclick={() => create('WILDERNESS')}>Make an empty wilderness</Button>
      {/if}
    </Async>
  {/if}
  <a href="/places">The picture of the whole world</a>
  <PlaceList />
</div>
