<!-- @component Names on a map: a chart's own, and elsewhere the common ones. -->
<svelte:options namespace="svg" />

<script lang="ts">
  import type { DrawingProps } from '$lib/map/additions';
  import { outline } from '$lib/map/draw/pen';
  import { centerOf, type Hex } from '$lib/map/hexes';
  import { featureKey, namedFeatures, ownNames, SCRAWL } from './writing';

  const [MOST, LONGEST, FROM_SCALE] = [100, 32, 0.5];

  let { mapId, k }: DrawingProps = $props();
  const own = ownNames();
  const common = namedFeatures(() => (own ? undefined : mapId));
  // On a chart, a site's own label is already its name there.
  const named = $derived(
    own?.().filter((each) => !each.siteKind || each.name.text === null) ??
      (common.data ?? []).slice(0, MOST).map((each) => ({ ...each, name: each.commonName })),
  );
  const borders = $derived(named.map((each) => (each.siteKind ? '' : outline(each.hexes))).join(''));

  function middle(hexes: readonly Hex[]): string {
    const mean = (axis: 'x' | 'y') => hexes.reduce((sum, hex) => sum + centerOf(hex)[axis], 0) / hexes.length;
    return `${mean('x')} ${mean('y')}`;
  }

  const cut = (text: string) => (text.length > LONGEST ? `${text.slice(0, LONGEST - 1)}…` : text);
</script>

<!-- A site's goes beneath its own label, which is on its first hex. -->
{#if k >= FROM_SCALE}
  {#if borders}<path d={borders} />{/if}
  {#each named as feature (featureKey(feature))}
    {const text = $derived(cut(feature.name.text ?? SCRAWL))}
    <text
      y={feature.siteKind ? Math.max(11 * k, 7) + 30 : 5}
      transform="translate({middle(feature.siteKind ? feature.hexes.slice(0, 1) : feature.hexes)}) scale({1 /
        k})"
    >
      {feature.siteKind && feature.name.text ? `“${text}”` : text}
    </text>
  {/each}
{/if}

<style>
  path {
    fill: none;
    stroke: #5a2d5e;
    stroke-width: 1.5px;
    stroke-dasharray: 1 5;
    vector-effect: non-scaling-stroke;
  }
  text {
    font: italic 600 14px var(--serif);
    letter-spacing: 0.05em;
    text-anchor: middle;
    fill: #5a2d5e;
    stroke: #f5ecd5;
    stroke-width: 3px;
    stroke-opacity: 0.88;
    paint-order: stroke;
  }
</style>
