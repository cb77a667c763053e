<!--
@component
The player's main screen: their map, and the panel of tools that decides what picking a hex does.
-->
<script lang="ts">
  import { untrack } from 'svelte';
  import { goto } from '$app/navigation';
  import { keepDraft, mutate, query, session, type Scope } from '$lib/api';
  import NewChartForm from '$lib/charts/create/NewChartForm.svelte';
  import Countdown from '$lib/expeditions/Countdown.svelte';
  import Logbook from '$lib/expeditions/Logbook.svelte';
  import { ExpeditionReport } from '$lib/expeditions/operations';
  import Party from '$lib/expeditions/Party.svelte';
  import { ExpeditionPlan } from '$lib/expeditions/plan.svelte';
  import Planner from '$lib/expeditions/Planner.svelte';
  import { findings, walked } from '$lib/expeditions/report';
  import Report from '$lib/expeditions/Report.svelte';
  import type { OwnCharacter } from '$lib/expeditions/types';
  import Bearings from '$lib/expeditions/wayfinding/Bearings.svelte';
  import RumorDialog from '$lib/expeditions/wayfinding/RumorDialog.svelte';
  import Rumors from '$lib/expeditions/wayfinding/Rumors.svelte';
  import SensedHere from '$lib/expeditions/wayfinding/SensedHere.svelte';
  import Traces from '$lib/expeditions/wayfinding/Traces.svelte';
  import Whereabouts from '$lib/expeditions/wayfinding/Whereabouts.svelte';
  import { Async, attempt, Button, Field, toast } from '$lib/ui';
  import { onMapChange } from './data/changes.svelte';
  import { coordsOf, sameHex, within } from './hexes';
  import { hexIn } from './links';
  import MapView from './MapView.svelte';
  import MarkerActions from './markers/MarkerActions.svelte';
  import MarkerDialog from './markers/MarkerDialog.svelte';
  import MarkerList from './markers/MarkerList.svelte';
  import Moving from './markers/Moving.svelte';
  import { EditMarker } from './markers/operations';
  import { OwnLayers } from './own-layers.svelte';
  import type { Hex, MapMarker, MapPath, MapTile } from './types';

  interface Props {
    me: OwnCharacter;
    mapId: string;
    /** Its parameters may ask for a tool, a report or a plan. */
    url: URL;
    /** Fetches `me` again. */
    refetch: () => Promise<void>;
  }

  let { me, mapId, url, refetch }: Props = $props();
  const expeditions = $derived(session.world.expeditionsEnabled);
  const reckoning = $derived(me.position ?? me.bearings?.reckoning ?? null);

  const REQUIRED_SCOPE = {
    Explore: 'EXPEDITIONS_READ',
    Chart: 'CHARTS_WRITE',
    Markers: 'MAP_READ',
    Rumors: 'MAP_READ',
    Party: 'EXPEDITIONS_READ',
  } satisfies Record<string, Scope>;
  type Tool = keyof typeof REQUIRED_SCOPE;
  const tools = (Object.keys(REQUIRED_SCOPE) as Tool[]).filter((each) => session.can(REQUIRED_SCOPE[each]));
  const home = untrack(
    () =>
      reckoning && [
        ...within(reckoning, innerWidth < 760 ? 4 : 9),
        ...[hexIn(url, 'verify') ?? hexIn(url, 'go') ?? []].flat(),
      ],
  );

  const own = new OwnLayers();
  let map: MapView;
  let tool = $state(tools[0]);
  let plan = $state.raw(new ExpeditionPlan());
  let charting = $state.raw<Hex[]>([]);
  let placing = $state.raw<{ hex: Hex }>();
  let telling = $state.raw<Hex>();
  let moving = $state.raw<MapMarker>();
  let reportId = $state<string>();
  keepDraft(
    'map screen',
    () => ({ tool, charting }),
    (kept) => ({ tool, charting } = kept),
  );

  $effect(() => {
    const [verify, go, asked] = [hexIn(url, 'verify'), hexIn(url, 'go'), url.searchParams];
    untrack(() => {
      if (expeditions && verify) planTo(verify, 'SITE_VERIFICATION');
      else if (expeditions && go) planTo(go, 'MARCH');
      else if (asked.has('report')) [tool, reportId] = [tools[0], asked.get('report')!];
      else tool = tools.find((each) => each === asked.get('tool')) ?? tool;
      // Left in the address, it would be done again over later work, on Back or a reload.
      if (url.search) void goto(url.pathname, { replaceState: true, keepFocus: true });
    });
  });

  const report = query(ExpeditionReport, () =>
    reportId ? { id: reportId, charts: session.can('CHARTS_READ') } : null,
  );
  const ended = $derived(tool === 'Explore' ? report.data?.expedition : undefined);
  const planning = $derived(expeditions && tool === 'Explore' && !me.underway && !reportId);
  const picking = $derived(tool === 'Chart' || (planning && plan.way === 'path'));
  const gained = $derived(ended?.report?.hexes.map((gain) => gain.hex) ?? []);

  const selected = $derived.by(() => {
    if (tool === 'Chart') return charting;
    return planning ? (plan.preview?.explores ?? []) : gained;
  });
  const paths = $derived.by((): MapPath[] => {
    if (ended) return [{ hexes: walked(ended), style: 'past' }];
    if (me.underway) return [{ hexes: [me.underway.start, ...me.underway.path] }];
    if (!planning) return [];
    return [
      {
        hexes: plan.way === 'path' ? [reckoning ?? [], plan.path].flat() : (plan.preview?.route.hexes ?? []),
        style: 'plan',
      },
    ];
  });
  // The map marks sites and leads itself.
  const annotations = $derived(
    ended
      ? Object.values(findings(ended))
          .flat()
          .filter((each) => each.layer !== 'SITE')
      : [],
  );

  const shownReport = $derived(ended && reportId);

  // Open the report when an expedition ends, even one that was too short to be seen underway.
  const underwayId = $derived(me.underway?.id);
  const latest = $derived(me.expeditions?.nodes[0]);
  const endedId = $derived(latest?.endedAt ? latest.id : undefined);
  let reported = untrack(() => endedId);
  $effect(() => {
    if (underwayId) reportId = undefined;
    else if (endedId && endedId !== reported) reportId = reported = endedId;
  });

  $effect(() => {
    void shownReport;
    untrack(() => map.show(gained));
  });

  // When the game moves the character itself, no expedition ends to tell of it, but the map changes.
  onMapChange(
    () => (expeditions ? undefined : mapId),
    () => refetch(),
  );

  function onpick(hex: Hex, tile?: MapTile) {
    if (moving) {
      const input = { markerId: moving.id, hex };
      moving = undefined;
      void attempt(() => mutate(EditMarker, { input }));
    } else if (tool === 'Chart') select(hex, tile);
    else if (planning) plan.pick(hex, reckoning);
  }

  function select(hex: Hex, tile?: MapTile) {
    if (charting.some((each) => sameHex(each, hex)))
      charting = charting.filter((each) => !sameHex(each, hex));
    else if (tile?.state === 'EXPLORED' || tile?.state === 'CHARTED') charting = [...charting, hex];
    else toast('Only a hex that you have explored, and not let go stale, can be charted.', 'bad');
  }

  function chart(hexes: Hex[]) {
    charting = hexes.map(coordsOf);
    tool = 'Chart';
  }

  function planTo(target: Hex, kind = plan.kind) {
    if (!tools.includes('Explore')) return;
    [reportId, tool] = [undefined, 'Explore'];
    Object.assign(plan, { way: 'target', target, kind });
  }

  function onmove(marker: MapMarker) {
    moving = marker;
    map.inspect(marker.hex);
    map.takeFocus();
  }

  const oninspect = (hex: Hex) => map.inspect(hex);
</script>

<div class="screen">
  <div class="map-panel">
    <MapView
      bind:this={map}
      {mapId}
      position={me.position}
      {selected}
      paths={[...own.paths, ...paths]}
      annotations={[...annotations, ...own.pins]}
      {onpick}
      onmark={session.can('MAP_WRITE') ? (hex) => (placing = { hex }) : undefined}
      focus={home}
      inspector={!picking && !moving}
      centerOnPick={!picking}
    >
      {#snippet switches()}
        <Field inline label="Charted routes"><input type="checkbox" bind:checked={own.shown.routes} /></Field>
        <Field inline label="Routes shared with you">
          <input type="checkbox" bind:checked={own.shown.sharedRoutes} />
        </Field>
        <Field inline label="Guild pins"><input type="checkbox" bind:checked={own.shown.pins} /></Field>
      {/snippet}
      {#snippet drawing(k)}
        {#if reckoning}
          <Whereabouts
            hex={reckoning}
            {k}
            lost={!!me.bearings}
            error={me.bearings?.fix?.error}
            traces={me.senses?.traces}
          />
        {/if}
      {/snippet}
      {#snippet details(hex, tile)}
        {#if tile?.firstHand && session.can('CONTENT_READ')}<SensedHere {hex} />{/if}
      {/snippet}
      {#snippet actions(hex, tile, markers)}
        {#if expeditions && !planning && !me.underway && tile?.passable !== false && session.can('EXPEDITIONS_READ')}
          <Button small onclick={() => planTo(hex)}>Plan to go here</Button>
        {/if}
        {#if session.can('MAP_WRITE')}
          <Button small onclick={() => (placing = { hex })}>Place a marker</Button>
          {#each markers as marker (marker.id)}<MarkerActions {marker} {onmove} />{/each}
          {#if tile}<Button small onclick={() => (telling = hex)}>Tell someone</Button>{/if}
        {/if}
      {/snippet}
    </MapView>
    {#if moving}<div class="moving"><Moving oncancel={() => (moving = undefined)} /></div>{/if}
  </div>

  <aside aria-label="Field kit">
    <div class="tools" role="group" aria-label="Tools">
      {#each tools as each (each)}
        <button type="button" aria-pressed={tool === each} onclick={() => (tool = each)}>
          {each === 'Explore' && !expeditions ? 'Look' : each}
        </button>
      {/each}
    </div>
    <div class="stack panel">
      {#if tool === 'Chart'}
        <NewChartForm bind:hexes={charting} />
      {:else if tool === 'Markers'}
        <MarkerList {mapId} {oninspect} {onmove} />
      {:else if tool === 'Rumors'}
        <Rumors {oninspect} />
      {:else if tool === 'Party'}
        <Party {me} />
      {:else}
        {#if me.underway}<Countdown expedition={me.underway} />{:else if me.bearings}<Bearings
            {...me.bearings}
          />{/if}
        {#if me.senses?.traces.length && !me.underway}
          <section aria-label="Senses">
            <h3>Creatures nearby</h3>
            <Traces traces={me.senses.traces} />
          </section>
        {/if}
        {#if reportId}
          <Async of={report} />
          {#if ended}
            <Report
              expedition={ended}
              {oninspect}
              onchart={tools.includes('Chart') ? chart : undefined}
              onclose={() => (reportId = undefined)}
            />
          {/if}
        {:else if planning}
          <Planner bind:plan {me} />
        {:else if !expeditions}
          <p class="muted">Pick a hex to see what you know of it.</p>
        {/if}
        {#if expeditions || latest}<Logbook onopen={(id) => (reportId = id)} />{/if}
      {/if}
      {#if reckoning}
        <Button small variant="quiet" onclick={() => map.show(reckoning)}>
          {me.bearings ? 'Show where I think I am' : 'Show where I stand'}
        </Button>
      {/if}
    </div>
  </aside>
</div>
{#if placing}<MarkerDialog marker={placing} onclose={() => (placing = undefined)} />{/if}
{#if telling}<RumorDialog hex={telling} onclose={() => (telling = undefined)} />{/if}

<style>
  .screen {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) 20rem;
    height: 100%;
  }
  .map-panel {
    position: relative;
  }
  .moving {
    position: absolute;
    top: 12px;
    right: 12px;
  }
  aside {
    overflow: auto;
    border-left: 3px double var(--ink-soft);
    background: var(--paper-light);
  }
  .panel {
    padding: 1rem;
  }
  .tools {
    display: flex;
  }
  .tools button {
    flex: auto;
    padding: 0.6rem 0;
    border: 0;
    border-bottom: 1px solid var(--rule);
    background: var(--paper-dark);
    font: 1.05rem var(--serif);
    cursor: pointer;
    outline-offset: -3px;
  }
  .tools [aria-pressed='true'] {
    border-color: transparent;
    background: none;
    box-shadow: inset 0 3px var(--accent);
    font-weight: 700;
  }
  @media (max-width: 760px) {
    .screen {
      grid-template: 62dvh auto / minmax(0, 1fr);
      height: auto;
    }
    aside {
      border-top: 3px double var(--ink-soft);
      border-left: 0;
    }
  }
</style>
