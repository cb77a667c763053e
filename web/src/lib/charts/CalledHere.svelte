<!-- @component In the inspector: what the features on a hex are commonly called, and any scale that hides things. -->
<script lang="ts">
  import { graphql, query } from '$lib/api';
  import type { HexProps } from '$lib/map/additions';
  import { sameHex } from '$lib/map/hexes';
  import { label } from '$lib/ui';
  import Writing from './Writing.svelte';
  import { featureKey, namedFeatures } from './writing';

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
    <Writing {...feature.commonName} />
  </p>
{/each}
{#if scale && scale !== 'REGIONAL'}
  <p class="muted">Drawn at {label(scale).toLowerCase()} scale, which leaves some things out.</p>
{/if}
