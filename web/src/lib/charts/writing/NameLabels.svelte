<!--
@component
Draws given names on a map: on a chart its own names, and on any other map the common ones.
-->
<svelte:options namespace="svg" />

<script lang="ts">
  import type { DrawingProps } from '$lib/map/extensions';
  import { centerOf, type Hex } from '$lib/map/hexes';
  import { outline } from '$lib/map/render/paths';
  import { chartNames, featureKey, namedFeatures, UNREADABLE_TEXT } from './writing';

  const [MAX_NAMES, MAX_LENGTH, MIN_SCALE_SHOWN] = [100, 32, 0.5];

  let { mapId, k }: DrawingProps = $props();
  const own = chartNames();
  const common = namedFeatures(() => (own ? undefined : mapId));
  // On a chart, a site's label already shows its given name, so that is not drawn twice.
  const named = $derived(
    own?.().filter((each) => !each.siteKind || each.name.text === null) ??
      (common.data ?? []).slice(0, MAX_NAMES).map((each) => ({ ...each, name: each.commonName })),
  );
  const borders = $derived(named.map((each) => (each.siteKind ? '' : outline(each.hexes))).join(''));

  function middle(hexes: readonly Hex[]): string {
    const mean = (axis: 'x' | 'y') => hexes.reduce((sum, hex) => sum + centerOf(hex)[axis], 0) / hexes.length;
    return `${mean('x')} ${mean('y')}`;
  }

  const truncate = (text: string) => (text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH - 1)}…` : text);
</script>

<!-- A site's name goes beneath the site's label, which is on its first hex. -->
{#if k >= MIN_SCALE_SHOWN}
  {#if borders}<path d={borders} />{/if}
  {#each named as feature (featureKey(feature))}
    {const text = $derived(truncate(feature.name.text ?? UNREADABLE_TEXT))}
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
