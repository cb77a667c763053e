<script lang="ts">
  import { page } from '$app/state';
  import { query, session } from '$lib/api';
  import { OwnCharacterState } from '$lib/characters/operations';
  import MapScreen from '$lib/map/MapScreen.svelte';
  import { Async } from '$lib/ui';

  const readsMap = $derived(session.can('MAP_READ'));
  const own = query(OwnCharacterState, () =>
    readsMap ? { expeditions: session.can('EXPEDITIONS_READ'), content: session.can('CONTENT_READ') } : null,
  );
  const me = $derived(own.data?.viewer.character);
</script>

<svelte:head><title>Map · Fogline</title></svelte:head>

<h1 class="visually-hidden">Map</h1>
{#if me?.map}
  <MapScreen {me} mapId={me.map.id} url={page.url} refetch={own.refetch} />
{:else if !readsMap || own.data}
  <p class="card">This key cannot read a character's map.</p>
{:else}
  <Async of={own} />
{/if}

<style>
  p {
    margin: 2rem;
  }
</style>
