<!-- @component On any map: the way into the site on a hex, or to it. -->
<script lang="ts">
  import { query, session } from '$lib/api';
  import type { HexProps } from '$lib/map/additions';
  import { isTown } from '$lib/map/draw/icons';
  import { bare, sameHex } from '$lib/map/hexes';
  import { Button } from '$lib/ui';
  import { addressOf, drillInto, goIn, mayTravel, travelTo } from './going';
  import { Doorway } from './operations';

  let { mapId, hex, tile }: HexProps = $props();

  const doorway = query(Doorway, () =>
    tile?.site && session.can('CONTENT_READ') ? { id: mapId, ...bare(hex), master: session.isMaster } : null,
  );
  const site = $derived(doorway.data?.mapView?.tile?.site);
  const me = $derived(doorway.data?.viewer.character);
  const mayAct = $derived(me?.map?.id === mapId && mayTravel());
  const here = $derived(sameHex(me?.position, hex));
  const drills = $derived(
    doorway.data?.admin?.truth.id === mapId && (isTown(site?.kind) || site?.kind === 'dungeon'),
  );
</script>

{#if site && (site.place || mayAct || drills)}
  <div class="cluster">
    {#if site.place}
      <Button small variant="primary" href={addressOf(site.place)}>Enter</Button>
    {:else if drills}
      <Button small variant="primary" onclick={() => drillInto(hex)}>Generate and enter</Button>
    {:else if here}
      <Button small variant="primary" onclick={() => goIn(hex)}>Go in</Button>
    {/if}
    {#if mayAct && !here}<Button small onclick={() => travelTo(hex)}>Travel here</Button>{/if}
    {#if site.opening}<span class="tag">Opened</span>{/if}
  </div>
{/if}
