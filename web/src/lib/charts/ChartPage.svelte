<script lang="ts">
  import { tick, untrack } from 'svelte';
  import { keepDraft, link, query, session } from '$lib/api';
  import { audiences } from '$lib/characters/audiences';
  import { sameHex, type Hex } from '$lib/map/hexes';
  import MapView from '$lib/map/MapView.svelte';
  import PlaceViewer from '$lib/places/PlaceViewer.svelte';
  import ListingActions from '$lib/trade/ListingActions.svelte';
  import { Async, Button, count, label, Page } from '$lib/ui';
  import Alterations from './Alterations.svelte';
  import ChartActions from './ChartActions.svelte';
  import CoverDetails from './CoverDetails.svelte';
  import { hexPaper, squaredPaper } from './drawing/paper';
  import Parchment from './drawing/Parchment.svelte';
  import Workshop from './drawing/Workshop.svelte';
  import Grants from './Grants.svelte';
  import KindIcon from './KindIcon.svelte';
  import LineageTree from './lineage/LineageTree.svelte';
  import { ChartDetails, ChartPlan, nameOf } from './queries';
  import AnnotateDialog from './writing/AnnotateDialog.svelte';
  import Annotations from './writing/Annotations.svelte';
  import NameDialog from './writing/NameDialog.svelte';
  import Names from './writing/Names.svelte';
  import { provideChartNames, type Feature } from './writing/writing';

  let { id }: { id: string } = $props();
  const found = query(ChartDetails, () => ({
    id,
    trade: session.can('TRADE'),
    map: session.can('MAP_READ'),
  }));
  const contacts = audiences();
  const chart = $derived(found.data?.chart);
  const me = $derived(session.character?.id);
  const held = $derived(!!me && chart?.holder?.id === me);
  const editable = $derived(
    held &&
      session.can('CHARTS_WRITE') &&
      chart?.creator?.id === me &&
      !chart?.listing &&
      chart?.lineage.at(-1)?.origin !== 'COPIED',
  );
  const subtitle = $derived(
    chart
      ? `${label(chart.kind)}${chart.holder ? `, held by ${held ? 'you' : nameOf(chart.holder)}` : ''}`
      : undefined,
  );
  const planned = query(ChartPlan, () =>
    chart?.hasPlan && session.can('MAP_READ', 'CONTENT_READ') ? { id } : null,
  );
  const plan = $derived.by(() => {
    const { grid, tokens } = planned.data?.chart?.plan ?? {};
    return (
      tokens && {
        grid: grid ?? null,
        tokens: tokens.map((it, index) => ({ ...it, id: `${index}`, hex: null, link: null })),
      }
    );
  });
  const paper = $derived(
    chart?.hexes &&
      (chart.hasPlan || chart.scale === 'STRUCTURAL'
        ? squaredPaper(chart.hexes, chart.hasPlan, plan?.grid)
        : hexPaper(chart.hexes)),
  );
  const faces = $derived([
    ...(plan ? ['Plan'] : []),
    ...(chart?.drawings?.length ? ['Drawing'] : []),
    'Ground',
  ]);
  let chosen = $state('');
  const face = $derived(faces.includes(chosen) ? chosen : faces[0]);
  let isDrawing = $state(false);
  keepDraft(
    `drawing ${untrack(() => id)}`,
    () => isDrawing,
    (kept) => (isDrawing = kept),
  );

  let map = $state<MapView>();
  let mapElement = $state<HTMLElement>();
  let annotating = $state<Hex>();
  let naming = $state.raw<Feature>();
  /** The hexes picked so far for a new name. Undefined unless the user is picking them. */
  let pickedHexes = $state.raw<Hex[]>();
  let shown = $state.raw<readonly Hex[]>([]);
  const isOn = (hex: Hex) => !!chart?.hexes?.some((each) => sameHex(each, hex));
  provideChartNames(() => chart?.names ?? []);

  function onpick(hex: Hex) {
    shown = [];
    if (!pickedHexes || !isOn(hex)) return;
    const others = pickedHexes.filter((each) => !sameHex(each, hex));
    pickedHexes = others.length < pickedHexes.length ? others : [...others, hex];
  }

  async function turnToGround() {
    chosen = 'Ground';
    await tick();
  }

  async function show(hex: Hex) {
    await turnToGround();
    map?.show([hex]);
    map?.inspect(hex);
  }
</script>

<Page title={chart?.title ?? 'Chart'} {subtitle}>
  {#snippet actions()}<Button href={link('/charts')}>All charts</Button>{/snippet}
  <Async of={found} isEmpty={() => !chart} empty="There is no such chart, or it is not yours to read.">
    {#if chart && paper && isDrawing && editable}
      <Workshop
        {chart}
        {paper}
        grid={plan?.grid}
        onclose={() => ([isDrawing, chosen] = [false, 'Drawing'])}
      />
    {:else if chart}
      {#if faces.length > 1 || editable}
        <div class="cluster" role="group" aria-label="Face of the chart">
          {#each faces.length > 1 ? faces : [] as each (each)}
            <Button
              small
              aria-pressed={face === each}
              variant={face === each ? 'primary' : 'plain'}
              onclick={() => (chosen = each)}
            >
              {each}
            </Button>
          {/each}
          {#if editable}<Button small onclick={() => (isDrawing = true)}>Draw on it</Button>{/if}
        </div>
      {/if}
      <div class="spread-out">
        <div bind:this={mapElement} class={['map-panel card', { open: chart.map || face !== 'Ground' }]}>
          {#if face === 'Plan' && plan}
            <PlaceViewer place={{ kind: 'WILDERNESS', name: chart.title, images: [], ...plan }} />
          {:else if face === 'Drawing' && paper}
            <Parchment
              drawings={chart.drawings ?? []}
              {paper}
              grid={plan?.grid}
              aria-label="Drawing of {chart.title}"
            />
          {:else if chart.map}
            <MapView
              bind:this={map}
              mapId={chart.map.id}
              label="Map of {chart.title}"
              focus={chart.hexes}
              selected={pickedHexes ?? shown}
              inspector={!pickedHexes}
              centerOnPick={!pickedHexes}
              {onpick}
              annotations={chart.annotations ?? []}
              paths={chart.kind === 'ROUTE_CHART' && chart.hexes ? [{ hexes: chart.hexes }] : []}
            >
              {#snippet actions(hex, tile)}
                {#if editable && isOn(hex)}
                  <Button small onclick={() => (annotating = hex)}>Annotate</Button>
                  {#if tile?.site}
                    {const siteKind = $derived(tile.site.kind)}
                    <Button small onclick={() => (naming = { hexes: [hex], siteKind })}>
                      Name this site
                    </Button>
                  {/if}
                {/if}
              {/snippet}
            </MapView>
            {#if pickedHexes}
              <div class="picking card cluster">
                <p aria-live="polite">
                  Pick hexes that touch: {count(pickedHexes.length, 'hex', 'hexes')} so far.
                </p>
                <Button
                  small
                  variant="primary"
                  disabled={!pickedHexes.length}
                  onclick={() => (naming = { hexes: pickedHexes ?? [], siteKind: null })}
                >
                  Name them
                </Button>
                <Button small onclick={() => (pickedHexes = undefined)}>Cancel</Button>
              </div>
            {/if}
          {:else}
            <div class="sealed stack">
              <KindIcon kind={chart.kind} />
              <h2>Sealed</h2>
              <p class="muted">You may see its cover and its lineage, but not its ground.</p>
            </div>
          {/if}
        </div>
        <aside class="stack">
          <section class="card stack" aria-label="Cover">
            <CoverDetails {chart} />
            {#if chart.listing && chart.listing.title !== chart.title}
              <p>On sale as <b>{chart.listing.title}</b></p>{/if}
            {#if chart.listing}<div class="cluster spread">
                <ListingActions listing={chart.listing} />
              </div>{/if}
          </section>
          {#if held}<ChartActions {chart} {editable} contacts={contacts.all} />{/if}
          {#if chart.alterations?.length}<Alterations altered={chart.alterations} onshow={show} />{/if}
          {#if chart.names}
            <Names
              {chart}
              editable={editable && session.can('MAP_READ')}
              onshow={({ hexes }) => turnToGround().then(() => map?.show((shown = hexes)))}
              onname={(feature) => (naming = feature)}
              onpick={async () => {
                await turnToGround();
                pickedHexes = [];
                mapElement?.querySelector<HTMLElement>('[role=application]')?.focus();
              }}
            />
          {/if}
          {#if chart.annotations}<Annotations {chart} {editable} onshow={show} />{/if}
          {#if held}<Grants {chart} contacts={contacts.all} />{/if}
        </aside>
        <LineageTree {id} />
      </div>
      {#if naming}<NameDialog
          {chart}
          feature={naming}
          onclose={() => (naming = pickedHexes = undefined)}
        />{/if}
      {#if annotating}<AnnotateDialog
          {chart}
          hex={annotating}
          onclose={() => (annotating = undefined)}
        />{/if}
    {/if}
  </Async>
</Page>

<style>
  .spread-out {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-items: start;
    gap: 1rem;
  }
  .map-panel {
    position: relative;
    padding: 0;
    overflow: hidden;
  }
  .picking {
    position: absolute;
    top: 0.5rem;
    left: 0.5rem;
    right: 0.5rem;
    min-height: 3.8rem;
    padding: 0.4rem 0.6rem;
  }
  .open {
    height: min(30rem, 65dvh);
  }
  .sealed {
    align-items: center;
    justify-content: center;
    min-height: 13rem;
    padding: 1rem;
    background: repeating-linear-gradient(135deg, var(--paper) 0 10px, var(--paper-light) 10px 20px);
    text-align: center;
  }
  @media (min-width: 56rem) {
    .spread-out {
      grid-template: auto 1fr / minmax(0, 1fr) 22.5rem;
    }
    aside {
      grid-row: span 2;
    }
  }
</style>
