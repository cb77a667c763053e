<!-- @component The game master's tab: gives the picked site a place, and lists those there are. -->
<script lang="ts">
  import { goto } from '$app/navigation';
  import { link, mutate, query } from '$lib/api';
  import { coordsOf, hexName } from '$lib/map/hexes';
  import type { WorkspaceState } from '$lib/master/workspace.svelte';
  import { Async, Button, label } from '$lib/ui';
  import { generateAndEnter, placeLink } from './actions';
  import { CreatePlace, SiteOnHex } from './operations';
  import PlaceList from './PlaceList.svelte';

  let { workspace }: { workspace: WorkspaceState } = $props();

  const hex = $derived(workspace.pickedHex && coordsOf(workspace.pickedHex));
  const siteQuery = query(SiteOnHex, () => (hex ? { id: workspace.truthId, ...hex, master: false } : null));
  const site = $derived(siteQuery.data?.mapView?.tile?.site);

  async function create(kind: 'SETTLEMENT' | 'WILDERNESS') {
    const { place } = (await mutate(CreatePlace, { input: { kind, hex } })).createPlace;
    if (place) await goto(placeLink(place));
  }
</script>

<div class="stack">
  {#if !hex}
    <p class="muted">Pick a site on a map, to go into it or give it a place.</p>
  {:else}
    <Async of={siteQuery} isEmpty={() => !site} empty="There is no site at {hexName(hex)}.">
      <h3>{site?.name ?? label(site?.kind ?? '')}</h3>
      {#if site?.place}
        <Button variant="primary" href={placeLink(site.place)}>Enter {site.place.name}</Button>
      {:else}
        <Button variant="primary" onclick={() => generateAndEnter(hex)}>Generate its place</Button>
        <Button onclick={() => create('SETTLEMENT')}>Make an empty settlement</Button>
        <Button onclick={() => create('WILDERNESS')}>Make an empty wilderness</Button>
      {/if}
    </Async>
  {/if}
  <a href={link('/places')}>The picture of the whole world</a>
  <PlaceList />
</div>
