<!-- @component The truth beside one character's map, and the tools that act on the hexes picked in either. -->
<script lang="ts">
  import { untrack, type Component } from 'svelte';
  import { keepDraft, session } from '$lib/api';
  import { coordsOf } from '$lib/map/hexes';
  import MapView from '$lib/map/MapView.svelte';
  import { onMapChange } from '$lib/map/data/changes.svelte';
  import MarkerActions from '$lib/map/markers/MarkerActions.svelte';
  import MarkerDialog from '$lib/map/markers/MarkerDialog.svelte';
  import MarkersTool from '$lib/map/markers/MarkersTool.svelte';
  import type { Hex, MapMarker, MapTile, Viewport } from '$lib/map/types';
  import { Async, Button, LoadMore } from '$lib/ui';
  import Clock from '$lib/world/Clock.svelte';
  import Events from '$lib/world/Events.svelte';
  import Roamers from '$lib/world/Roamers.svelte';
  import SiteSecrets from '$lib/world/sites/SiteSecrets.svelte';
  import ScreenGrid from './ScreenGrid.svelte';
  import { TOOLS } from './tools';
  import { around, WorkspaceState } from './workspace.svelte';

  /** How many hexes around a character the maps show at first. */
  const FOCUS_RADIUS = 6;

  let { truthId }: { truthId: string } = $props();

  let truth: MapView;
  let viewport = $state.raw<Viewport>();
  let tool = $state.raw(TOOLS[0]);
  let shape = $state<'hex' | 'square' | null>(null);
  let cell = $state(48);
  const Panel = $derived(tool.panel as Component<{ workspace: WorkspaceState }>);
  const workspace = new WorkspaceState(
    untrack(() => truthId),
    (hexes) => truth.show(hexes),
  );
  const behaviour = $derived(workspace.behaviour);

  keepDraft(
    'tool',
    () => tool.name,
    (kept) => (tool = TOOLS.find(({ name }) => name === kept) ?? tool),
  );

  const { characters } = workspace;
  const watched = $derived(workspace.watched);
  const choices = $derived([
    ...(characters.data ?? []),
    ...(watched && !characters.data?.some(({ id }) => id === watched.id) ? [watched] : []),
  ]);
  onMapChange(() => watched?.map?.id, workspace.watching.refetch);

  const shared = $derived({
    selected: behaviour.selected ?? (workspace.pickedHex ? [workspace.pickedHex] : []),
    paths: behaviour.paths,
    onpick,
    inspector: !!behaviour.inspects,
    centerOnPick: !!behaviour.inspects,
  });

  // The maps go to a character when one is chosen, and stay put when that character moves.
  let visitedId: string | undefined;
  let focus = $state.raw<Hex[]>();
  $effect(() => {
    if (!watched?.position || watched.id === visitedId) return;
    visitedId = watched.id;
    focus = around(watched.position, FOCUS_RADIUS);
  });

  function startMovingMarker(marker: MapMarker): void {
    workspace.moving = marker;
    tool = TOOLS.find(({ panel }) => panel === MarkersTool) ?? tool;
  }

  $effect(() => {
    if (workspace.moving) untrack(() => truth.takeFocus());
  });

  function onpick(hex: Hex, tile?: MapTile): void {
    workspace.pickedHex = coordsOf(hex);
    behaviour.onpick?.(workspace.pickedHex, tile);
  }
</script>

<div class="page">
  <div class="tools" role="group" aria-label="Tool">
    {#each TOOLS as each (each.name)}
      <button type="button" aria-pressed={tool === each} onclick={() => (tool = each)}>{each.name}</button>
    {/each}
  </div>
  {#if tool.wide}<div class="wide"><Panel {workspace} /></div>{/if}
  <div class={['workspace', { away: tool.wide }]}>
    <section class="card pane">
      <header class="cluster spread">
        <h2>The truth</h2>
        <div class="cluster">
          {#if shape}<input
              type="range"
              min="20"
              max="120"
              aria-label="Size of a cell"
              bind:value={cell}
            />{/if}
          <select aria-label="Screen grid" bind:value={shape}>
            <option value={null}>No screen grid</option>
            <option value="hex">Hex screen grid</option>
            <option value="square">Square screen grid</option>
          </select>
        </div>
      </header>
      <div>
        <MapView
          bind:this={truth}
          bind:viewport
          mapId={truthId}
          label="The truth"
          position={watched?.position}
          {focus}
          progress={false}
          onmark={(hex) => (workspace.marking = hex)}
          drawing={behaviour.drawing}
          {...shared}
        >
          {#snippet screenLayer()}{#if shape}<ScreenGrid {shape} {cell} />{/if}{/snippet}
          {#snippet details(hex, tile)}
            {#if tile?.site}<SiteSecrets {hex} />{/if}
            {#if session.world.roaming}<Roamers {hex} />{/if}
          {/snippet}
          <!-- eslint-disable-next-line @typescript-eslint/no-unused-vars -->
          {#snippet actions(hex, _, markers)}
            <Button small onclick={() => (workspace.marking = hex)}>Place a marker</Button>
            {#each markers as marker (marker.id)}<MarkerActions {marker} onmove={startMovingMarker} />{/each}
          {/snippet}
        </MapView>
      </div>
    </section>
    <section class="card pane">
      <header class="cluster">
        <h2>As known to</h2>
        {#if choices.length}
          <select
            aria-label="Whose map"
            bind:value={() => workspace.chosenId ?? watched?.id, (id) => (workspace.chosenId = id)}
          >
            {#each choices as { id, name } (id)}<option value={id}>{name}</option>{/each}
          </select>
        {/if}
        <LoadMore of={characters} />
      </header>
      <div>
        <Async of={characters} empty="No one lives here yet. Make a character.">
          {#if watched?.map}
            <!-- Wait for the truth's viewport, so that this map follows it and does not choose its own. -->
            {#if viewport}<MapView
                bind:viewport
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
      {#if !tool.wide}<section class="card stack panel" aria-label={tool.name}>
          <Panel {workspace} />
        </section>{/if}
      <Clock />
      <Events onshow={(center, reach) => truth.show(around(center, Math.min(reach, 60) + 3))} />
    </aside>
  </div>
</div>
{#if workspace.marking}<MarkerDialog
    marker={{ hex: workspace.marking }}
    onclose={() => (workspace.marking = undefined)}
  />{/if}

<style>
  .page {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
    height: 100%;
  }
  .wide {
    padding: 0.75rem;
    overflow: auto;
  }
  .away.workspace {
    display: none;
  }
  .workspace {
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
  input {
    width: 6rem;
  }
  select {
    max-width: 12rem;
  }
  aside {
    overflow: auto;
  }
  .tools {
    display: flex;
    flex-wrap: wrap;
    padding: 0 0.75rem;
    border-bottom: 1px solid var(--rule);
    background: var(--paper-dark);
  }
  .tools button {
    padding: 0.5rem 0.9rem;
    border: 0;
    background: none;
    font: 1.05rem var(--serif);
    cursor: pointer;
    outline-offset: -3px;
  }
  .tools [aria-pressed='true'] {
    background: var(--paper-light);
    box-shadow: inset 0 -3px var(--accent);
  }
  @media (width < 68rem) {
    .page {
      height: auto;
    }
    .workspace {
      grid-template: max(24rem, 60dvh) auto / repeat(2, minmax(0, 1fr));
      height: auto;
    }
    aside {
      grid-column: 1 / -1;
      overflow: visible;
    }
  }
  @media (width < 44rem) {
    .workspace {
      grid-template: none / minmax(0, 1fr);
    }
    .pane {
      height: 24rem;
    }
    /* A tool's panel comes straight after the truth. */
    aside {
      display: contents;
    }
    .pane:first-child,
    .panel {
      order: -1;
    }
    .tools button {
      padding: 0.4rem 0.55rem;
      font-size: 0.95rem;
    }
  }
</style>
