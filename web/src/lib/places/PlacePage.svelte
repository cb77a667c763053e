<!-- @component One place, with links to its parent and its encounters. Without an id, it shows the world. -->
<script lang="ts">
  import { link, mutate, query, session } from '$lib/api';
  import ChartPlaceDialog from '$lib/charts/create/ChartPlaceDialog.svelte';
  import { hexName, type Point } from '$lib/map/hexes';
  import { Async, attempt, Button, label, Page } from '$lib/ui';
  import { mayTravel, placeLink, travelTo } from './actions';
  import OpenedSites from './OpenedSites.svelte';
  import { EditPlaceToken, PlaceDetails, type Token } from './operations';
  import PlaceEditor from './PlaceEditor.svelte';
  import PlaceList from './PlaceList.svelte';
  import PlaceViewer from './PlaceViewer.svelte';
  import TokenDialog from './TokenDialog.svelte';

  let { id }: { id?: string } = $props();

  const master = $derived(session.isMaster);
  const found = query(PlaceDetails, () => ({ id, master }));
  const place = $derived(found.data?.place);
  const breadcrumbs = $derived([place?.parent?.parent, place?.parent].filter((each) => !!each));
  let charting = $state(false);
  let editing = $state.raw<Token | Point>();

  const tools = {
    onadd: (at: Point) => (editing = at),
    onedit: (token: Token) => (editing = token),
    onmove: (token: Token, to: Point) =>
      attempt(async () => {
        await mutate(EditPlaceToken, { input: { tokenId: token.id, ...to } });
        await found.refetch();
      }),
  };
</script>

<svelte:head><title>{place?.name ?? 'Places'} · Fogline</title></svelte:head>

{#if !place}
  <Page title="Places">
    <Async of={found} isEmpty={() => true}>
      {#snippet empty()}
        <p>You know of no such place.</p>
        <a href={link('/places')}>The places that you have opened</a>
      {/snippet}
    </Async>
  </Page>
{:else if place.kind === 'WORLD' && !master && !place.images?.length && !place.tokens?.length}
  <Page title="Places" subtitle={place.description ?? 'The sites that you have gone into.'}>
    <OpenedSites />
  </Page>
{:else}
  <div class="place">
    <div class="view">
      {#key place.id}<PlaceViewer {place} {...master ? tools : {}} />{/key}
    </div>
    <aside class="stack" aria-label="About this place">
      <nav class="cluster muted" aria-label="The way up">
        <a href={link(master ? '/master' : '/')}>Map</a>
        {#each breadcrumbs as each (each.id)}<span aria-hidden="true">›</span><a href={placeLink(each)}>
            {each.name}
          </a>{/each}
      </nav>
      <header>
        <h1>{place.name}</h1>
        <p class="muted">{label(place.kind)}{place.hex ? ` at ${hexName(place.hex)}` : ''}</p>
      </header>
      <Async of={found} />
      {#if place.description}<p class="words">{place.description}</p>{/if}
      <div class="cluster">
        {#if place.parent}<Button small href={placeLink(place.parent)}>Up to {place.parent.name}</Button>{/if}
        {#if !master && place.kind !== 'WORLD' && session.can('CHARTS_WRITE', 'CHARTS_READ')}
          <Button small onclick={() => (charting = true)}>Chart this place</Button>
        {/if}
        {#if place.hex && mayTravel()}
          {const hex = $derived(place.hex)}
          <Button small onclick={() => travelTo(hex)}>Travel here</Button>
        {/if}
      </div>
      {#if place.kind === 'WORLD'}
        <h2>Places</h2>
        {#if master}<PlaceList />{:else}<OpenedSites />{/if}
      {:else if place.encounters.length}
        <h2>Encounters</h2>
        <ul class="plain">
          {#each place.encounters as each (each.id)}
            <li class="cluster spread">
              <a href={placeLink(each)}>{each.name}</a><span class="tag">{label(each.kind)}</span>
            </li>
          {/each}
        </ul>
      {/if}
      {#if master}<PlaceEditor {place} />{/if}
    </aside>
  </div>
  {#if charting}<ChartPlaceDialog {place} onclose={() => (charting = false)} />{/if}
  {#if editing}<TokenDialog {place} token={editing} onclose={() => (editing = undefined)} />{/if}
{/if}

<style>
  .place {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) 20rem;
    height: 100%;
  }
  aside {
    padding: 1rem;
    overflow: auto;
    border-left: 1px solid var(--rule);
    overflow-wrap: anywhere;
  }
  .words {
    font: italic 1.05rem var(--serif);
    white-space: pre-wrap;
  }
  li {
    padding: 0.3rem 0;
    border-bottom: 1px solid var(--paper-dark);
  }
  @media (max-width: 760px) {
    .place {
      display: block;
      height: auto;
    }
    .view {
      height: min(60dvh, 100vw);
    }
  }
</style>
