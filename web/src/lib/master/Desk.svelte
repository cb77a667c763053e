<!-- @component The truth beside one character's map, and the tools that act on the hexes picked in either. -->
<script lang="ts">
  import { paged, session } from '$lib/api';
  import { bare, hexKey, holds, within } from '$lib/map/hexes';
  import MapView from '$lib/map/MapView.svelte';
  import type { Hex, View } from '$lib/map/types';
  import { Async, Button, LoadMore } from '$lib/ui';
  import Clock from './Clock.svelte';
  import Events from './Events.svelte';
  import NewCharacter from './NewCharacter.svelte';
  import { Cast } from './operations';
  import Paint from './Paint.svelte';
  import RaiseEvent from './RaiseEvent.svelte';

  const TOOLS = ['Inspect', 'Paint', 'Event', 'Character'] as const;
  /** How far around a character the maps open. */
  const SURROUNDINGS = 9;

  let { truthId }: { truthId: string } = $props();

  const cast = paged(Cast, (data) => data.admin.characters);
  let watchedId = $state<string>();
  const watched = $derived(cast.data?.find(({ id }) => id === watchedId) ?? cast.data?.[0]);

  let truth: MapView;
  let view = $state<View>();
  let tool = $state<(typeof TOOLS)[number]>('Inspect');
  let spot = $state.raw<Hex>();
  let stroke = $state.raw<Hex[]>([]);
  let brush = $state(0);
  let radius = $state(3);

  const around = (hex: Hex, reach: number) => {
    const world = { left: 0, top: 0, right: session.world.columns - 1, bottom: session.world.rows - 1 };
    return within(hex, reach).filter((each) => holds(world, each));
  };
  const selected = $derived(
    tool === 'Paint' ? stroke : spot ? around(spot, tool === 'Event' ? radius : 0) : [],
  );
  const shared = $derived({
    selected,
    onpick,
    inspector: tool === 'Inspect',
    centerOnPick: tool === 'Inspect',
  });

  // The maps go to a character when one is chosen, and stay put when that character moves.
  let visitedId: string | undefined;
  let focus = $state.raw<Hex[]>();
  $effect(() => {
    if (!watched?.position || watched.id === visitedId) return;
    visitedId = watched.id;
    focus = around(watched.position, SURROUNDINGS);
  });

  function onpick(hex: Hex): void {
    spot = bare(hex);
    if (tool !== 'Paint') return;
    const dab = around(hex, brush);
    const keys = dab.map(hexKey);
    const erases = stroke.some((each) => hexKey(each) === hexKey(hex));
    stroke = [...stroke.filter((each) => !keys.includes(hexKey(each))), ...(erases ? [] : dab)];
  }
</script>

<div class="desk">
  <section class="card pane">
    <header class="cluster spread">
      <h2>The truth</h2>
      <span class="muted">The two maps move together</span>
    </header>
    <div>
      <MapView
        bind:this={truth}
        bind:view
        mapId={truthId}
        label="The truth"
        position={watched?.position}
        {focus}
        {...shared}
      />
    </div>
  </section>
  <section class="card pane">
    <header class="cluster">
      <h2>As known to</h2>
      {#if watched}
        <select aria-label="Whose map" bind:value={() => watched?.id, (id) => (watchedId = id)}>
          {#each cast.data ?? [] as { id, name } (id)}<option value={id}>{name}</option>{/each}
        </select>
      {/if}
      <LoadMore of={cast} />
    </header>
    <div>
      <Async of={cast} empty="No one lives here yet. Make a character.">
        {#if watched?.map}
          <!-- Mounted once there is a view to follow, so that it does not choose one of its own. -->
          {#if view}<MapView
              bind:view
              mapId={watched.map.id}
              label="The map of {watched.name}"
              position={watched.position}
              {...shared}
            />{/if}
        {/if}
      </Async>
    </div>
  </section>
  <aside class="stack">
    <section class="card stack">
      <div class="tools" role="group" aria-label="Tool">
        {#each TOOLS as each (each)}<Button small aria-pressed={tool === each} onclick={() => (tool = each)}>
            {each}
          </Button>{/each}
      </div>
      {#if tool === 'Paint'}<Paint bind:stroke bind:brush />
      {:else if tool === 'Event'}<RaiseEvent center={spot} bind:radius />
      {:else if tool === 'Character'}<NewCharacter position={spot} onmade={(id) => (watchedId = id)} />
      {:else}<p class="muted">
          Pick a hex on either map to read what that map holds. The other outlines the same hex.
        </p>{/if}
    </section>
    <Clock />
    <Events onshow={(center, reach) => truth.show(around(center, Math.min(reach, 60) + 3))} />
  </aside>
</div>

<style>
  .desk {
    display: grid;
    grid-template: minmax(0, 1fr) / repeat(2, minmax(0, 1fr)) 20rem;
    gap: 0.75rem;
    height: 100%;
    min-height: 26rem;
    padding: 0.75rem;
  }
  .pane {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
    padding: 0;
  }
  header {
    min-height: 3.1rem;
    padding: 0.3rem 1rem;
    border-bottom: 1px solid var(--rule);
  }
  select {
    max-width: 12rem;
  }
  aside {
    overflow: auto;
  }
  .tools {
    display: grid;
    grid-auto-flow: column;
    gap: 0.25rem;
  }
  @media (width < 68rem) {
    .desk {
      grid-template: max(24rem, 60dvh) auto / repeat(2, minmax(0, 1fr));
      height: auto;
    }
    aside {
      grid-column: 1 / -1;
      overflow: visible;
    }
  }
  @media (width < 44rem) {
    .desk {
      grid-template: repeat(2, 22rem) auto / minmax(0, 1fr);
    }
  }
</style>
