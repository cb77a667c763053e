<script lang="ts">
  import { query, session } from '$lib/api';
  import { sameHex, type Hex } from '$lib/map/hexes';
  import MapView from '$lib/map/MapView.svelte';
  import Offer from '$lib/trade/Offer.svelte';
  import { Async, Button, label, Page } from '$lib/ui';
  import Annotate from './Annotate.svelte';
  import { audiences } from './audiences';
  import Emblem from './Emblem.svelte';
  import Grants from './Grants.svelte';
  import LineageTree from './LineageTree.svelte';
  import Notes from './Notes.svelte';
  import Particulars from './Particulars.svelte';
  import { nameOf, OneChart } from './queries';
  import Workbench from './Workbench.svelte';

  let { id }: { id: string } = $props();
  const found = query(OneChart, () => ({ id, trade: session.can('TRADE'), map: session.can('MAP_READ') }));
  const known = audiences();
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
  // Writing replaces every annotation, so it would wipe any whose text this key cannot read.
  const writable = $derived(editable && !!chart?.annotations?.every((note) => note.text !== null));
  const lead = $derived(
    chart
      ? `${label(chart.kind)}${chart.holder ? `, held by ${held ? 'you' : nameOf(chart.holder)}` : ''}`
      : undefined,
  );
  let map = $state<MapView>();
  let writingOn = $state<Hex>();

  function show(hex: Hex) {
    map?.show([hex]);
    map?.inspect(hex);
  }
</script>

<Page title={chart?.title ?? 'Chart'} {lead}>
  {#snippet actions()}<Button href="/charts">All charts</Button>{/snippet}
  <Async of={found} isEmpty={() => !chart} empty="There is no such chart, or it is not yours to read.">
    {#if chart}
      <div class="spread-out">
        <div class={['sheet card', { open: chart.map }]}>
          {#if chart.map}
            <MapView
              bind:this={map}
              mapId={chart.map.id}
              label="Map of {chart.title}"
              focus={chart.hexes}
              annotations={chart.annotations ?? []}
              paths={chart.kind === 'ROUTE_CHART' && chart.hexes ? [{ hexes: chart.hexes }] : []}
            >
              {#snippet actions(hex)}
                {#if writable && chart.hexes?.some((each) => sameHex(each, hex))}
                  <Button small onclick={() => (writingOn = hex)}>Annotate</Button>
                {/if}
              {/snippet}
            </MapView>
          {:else}
            <div class="sealed stack">
              <Emblem kind={chart.kind} />
              <h2>Sealed</h2>
              <p class="muted">You may see its cover and its lineage, but not its ground.</p>
            </div>
          {/if}
        </div>
        <aside class="stack">
          <section class="card stack" aria-label="Cover">
            <Particulars {chart} />
            {#if chart.listing}<div class="cluster spread">
                <Offer listing={chart.listing} title={chart.title} />
              </div>{/if}
          </section>
          {#if held}<Workbench {chart} {editable} known={known.all} />{/if}
          {#if chart.annotations}<Notes {chart} editable={writable} onshow={show} />{/if}
          {#if held}<Grants chartId={id} known={known.all} />{/if}
        </aside>
        <LineageTree {id} />
      </div>
      {#if writingOn}<Annotate {chart} hex={writingOn} onclose={() => (writingOn = undefined)} />{/if}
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
  .sheet {
    position: relative;
    padding: 0;
    overflow: hidden;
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
