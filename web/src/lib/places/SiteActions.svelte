<!-- @component For any map's inspector and tooltip: the buttons that enter a hex's site, or travel to it. -->
<script lang="ts">
  import { query, session } from '$lib/api';
  import type { HexProps } from '$lib/map/extensions';
  import { coordsOf, sameHex } from '$lib/map/hexes';
  import { isTown } from '$lib/map/render/icons';
  import { Button } from '$lib/ui';
  import { generateAndEnter, mayEnter, mayTravel, openSite, placeLink, travelTo } from './actions';
  import { SiteOnHex } from './operations';

  let { mapId, hex, tile }: HexProps = $props();

  const siteQuery = query(SiteOnHex, () =>
    tile?.site && session.can('CONTENT_READ')
      ? { id: mapId, ...coordsOf(hex), master: session.isMaster }
      : null,
  );
  const site = $derived(siteQuery.data?.mapView?.tile?.site);
  const me = $derived(siteQuery.data?.viewer.character);
  const here = $derived(sameHex(me?.position, hex));
  const mayAct = $derived(me?.map?.id === mapId && (here ? mayEnter() : mayTravel()));
  const canGenerate = $derived(
    siteQuery.data?.admin?.truth.id === mapId && (isTown(site?.kind) || site?.kind === 'dungeon'),
  );
</script>

{#if site && (site.place || mayAct || canGenerate)}
  <div class="cluster">
    {#if site.place}
      <Button small variant="primary" href={placeLink(site.place)}>Enter</Button>
    {:else if canGenerate}
      <Button small variant="primary" onclick={() => generateAndEnter(hex)}>Generate and enter</Button>
    {:else if here}
      <Button small variant="primary" onclick={() => openSite(hex)}>Go in</Button>
    {/if}
    {#if mayAct && !here}<Button small onclick={() => travelTo(hex)}>Travel here</Button>{/if}
    {#if site.opening}<span class="tag">Opened</span>{/if}
  </div>
{/if}
