<!-- @component The archive's map, with the verification queue and the coverage list, whose rows move it. -->
<script lang="ts">
  import { session } from '$lib/api';
  import { verifyLink } from '$lib/map/links';
  import { coordsOf, sameHex } from '$lib/map/hexes';
  import MapView from '$lib/map/MapView.svelte';
  import type { Hex, MapTile } from '$lib/map/types';
  import { Button, count } from '$lib/ui';
  import CopyOutDialog from './CopyOutDialog.svelte';
  import Coverage from './Coverage.svelte';
  import HexSource from './HexSource.svelte';
  import OrderDialog from './orders/OrderDialog.svelte';
  import { may, mayOrder } from './permissions';
  import { byline } from './pins';
  import Pins from './Pins.svelte';
  import type { Guild } from './queries';
  import VerificationQueue from './VerificationQueue.svelte';

  let { guild, mapId }: { guild: Guild; mapId: string } = $props();

  const readsContent = session.can('CONTENT_READ');
  const verifies = $derived(
    !!guild.membership &&
      session.world.expeditionsEnabled &&
      session.can('EXPEDITIONS_READ', 'EXPEDITIONS_WRITE'),
  );
  let map: MapView;
  let frame: HTMLElement;
  let heat = $state(false);
  /** What hexes are being picked for, and whether its dialog is open. */
  let choosing = $state<'copy' | 'order'>();
  let finishing = $state(false);
  let selected = $state.raw<Hex[]>([]);

  export function outline(hexes: readonly Hex[]): void {
    selected = hexes.map(coordsOf);
    reveal().show(hexes);
  }

  export function inspect(hex: Hex): void {
    reveal().inspect(hex);
  }

  function reveal(): MapView {
    frame.scrollIntoView({ block: 'nearest' });
    return map;
  }

  function choose(purpose?: typeof choosing): void {
    choosing = purpose === choosing ? undefined : purpose;
    selected = [];
  }

  function onpick(hex: Hex, tile: MapTile | undefined): void {
    if (!choosing) selected = [];
    else if (selected.some((each) => sameHex(each, hex)))
      selected = selected.filter((each) => !sameHex(each, hex));
    else if (tile || choosing === 'order') selected = [...selected, coordsOf(hex)];
  }
</script>

<div class="layout">
  <section class="card map-panel">
    <header class="cluster spread">
      <h2>The merged map</h2>
      <div class="cluster">
        {#if choosing}
          <span class="muted" role="status">
            {selected.length
              ? count(selected.length, 'hex', 'hexes')
              : choosing === 'copy'
                ? 'Pick hexes that touch.'
                : 'Pick any hexes.'}
          </span>
          <Button small variant="primary" disabled={!selected.length} onclick={() => (finishing = true)}>
            {choosing === 'copy' ? 'Copy them' : 'Order them'}
          </Button>
        {/if}
        {#if mayOrder(guild)}
          <Button small aria-pressed={choosing === 'order'} onclick={() => choose('order')}>
            Order work
          </Button>
        {/if}
        {#if may(guild, 'READ', 'COPY_OUT')}
          <Button small aria-pressed={choosing === 'copy'} onclick={() => choose('copy')}>
            Copy hexes out
          </Button>
        {/if}
        {#if readsContent}<Button small aria-pressed={heat} onclick={() => (heat = !heat)}>
            Freshness heat
          </Button>{/if}
      </div>
    </header>
    <div class="frame" bind:this={frame}>
      <MapView
        bind:this={map}
        {mapId}
        {heat}
        {selected}
        {onpick}
        inspector={!choosing}
        centerOnPick={!choosing}
        label="The merged map"
      >
        {#snippet details(hex, tile)}
          {#if tile && readsContent}{#key tile}<HexSource {mapId} {hex} />{/key}{/if}
          {#if verifies && (tile?.disputed || tile?.state === 'STALE')}
            <Button small variant="primary" href={verifyLink(hex)}>Plan a verification</Button>
            <small>Then chart the hex, and submit the chart here.</small>
          {/if}
        {/snippet}
        <!-- eslint-disable-next-line @typescript-eslint/no-unused-vars -->
        {#snippet actions(hex, _, markers)}
          {#each markers as pin (pin.id)}<small class="muted">{byline(pin)}</small>{/each}
          {#if may(guild, 'READ', 'SUBMIT') && session.can('MAP_WRITE')}<Pins
              {mapId}
              {hex}
              pins={markers}
            />{/if}
        {/snippet}
      </MapView>
    </div>
  </section>
  <div class="lists">
    {#if readsContent}<VerificationQueue {mapId} onshow={inspect} />{/if}
    <Coverage {mapId} onshow={(hex) => reveal().show(hex)} />
  </div>
</div>
{#if finishing && choosing === 'order'}
  <OrderDialog
    guildId={guild.id}
    hexes={selected}
    onposted={() => choose()}
    onclose={() => (finishing = false)}
  />
{:else if finishing}
  <CopyOutDialog
    guildId={guild.id}
    hexes={selected}
    oncopied={() => choose()}
    onclose={() => (finishing = false)}
  />
{/if}

<style>
  .layout {
    display: grid;
    grid-template: max(32rem, 100dvh - 12.5rem) / minmax(0, 1fr) 22rem;
    gap: 1.25rem;
  }
  .map-panel {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
    padding: 0;
  }
  header {
    padding: 0.6rem 1rem;
    border-bottom: 1px solid var(--rule);
  }
  .lists {
    display: grid;
    grid: auto-flow minmax(0, 1fr) / minmax(0, 1fr);
    gap: 1.25rem;
  }
  .lists > :global(section) {
    overflow: auto;
  }
  @media (width < 60rem) {
    .layout {
      grid-template: max(26rem, 70dvh) auto / minmax(0, 1fr);
    }
    .lists {
      grid-auto-rows: auto;
    }
    .lists > :global(section) {
      max-height: 20rem;
    }
  }
</style>
