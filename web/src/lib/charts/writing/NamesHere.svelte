<!--
@component
For the inspector: the common names of the features on a hex, and the scale it was drawn at if that leaves
things out.
-->
<script lang="ts">
  import { graphql, query } from '$lib/api';
  import type { HexProps } from '$lib/map/extensions';
  import { sameHex } from '$lib/map/hexes';
  import { label } from '$lib/ui';
  import { featureKey, namedFeatures } from './writing';
  import WrittenText from './WrittenText.svelte';

  const TileScale = graphql(`
    query TileScale($mapId: ID!, $q: Int!, $r: Int!) {
      mapView(id: $mapId) {
        tile(q: $q, r: $r) {
          scale
        }
      }
    }
  `);

  let { mapId, hex, tile }: HexProps = $props();
  const named = namedFeatures(() => mapId);
  const found = query(TileScale, () => (tile?.terrain ? { mapId, q: hex.q, r: hex.r } : null));
  const scale = $derived(found.data?.mapView?.tile?.scale);
  const here = $derived((named.data ?? []).filter((each) => each.hexes.some((it) => sameHex(it, hex))));

  $effect(() => {
    if (named.hasMore && !named.loading && !named.error) void named.more();
  });
</script>

{#each here as feature (featureKey(feature))}
  <p>
    Common name of this {feature.siteKind ? label(feature.siteKind).toLowerCase() : 'ground'}:
    <WrittenText {...feature.commonName} />
  </p>
{/each}
{#if scale && scale !== 'REGIONAL'}
  <p class="muted">Drawn at {label(scale).toLowerCase()} scale, which leaves some things out.</p>
{/if}
