<!--
@component
Draws given names on a map: on a chart its own names, and on any other map the common ones.
-->
<svelte:options namespace="svg" />

<script lang="ts">
  import type { DrawingProps } from '$lib/map/extensions';
  import { centerOf, type Hex, type Point } from '$lib/map/hexes';
  import { addLabels } from '$lib/map/render/added-labels.svelte';
  import { outline } from '$lib/map/render/paths';
  import { chartNames, featureKey, namedFeatures, UNREADABLE_TEXT } from './writing';

  const [MAX_NAMES, MIN_SCALE_SHOWN] = [100, 0.5];

  let { mapId, k }: DrawingProps = $props();
  const own = chartNames();
  const common = namedFeatures(() => (own ? undefined : mapId));
  // On a chart, a site's label already shows its given name, so that is not drawn twice.
  const named = $derived(
    own?.().filter((each) => !each.siteKind || each.name.text === null) ??
      (common.data ?? []).slice(0, MAX_NAMES).map((each) => ({ ...each, name: each.commonName })),
  );
  const borders = $derived(named.map((each) => (each.siteKind ? '' : outline(each.hexes))).join(''));

  function middle(hexes: readonly Hex[]): Point {
    const mean = (axis: 'x' | 'y') => hexes.reduce((sum, hex) => sum + centerOf(hex)[axis], 0) / hexes.length;
    return { x: mean('x'), y: mean('y') };
  }

  // A site's name goes beneath the site's own label, or else above its icon.
  const beneath = $derived(Math.max(11 * k, 7) + 33);
  addLabels(() =>
    (k < MIN_SCALE_SHOWN ? [] : named).map(({ name: { text }, ...feature }) => ({
      key: featureKey(feature),
      text: feature.siteKind && text ? `“${text}”` : (text ?? UNREADABLE_TEXT),
      point: middle(feature.siteKind ? feature.hexes.slice(0, 1) : feature.hexes),
      style: 'given',
      offsets: feature.siteKind ? [beneath, 14 - beneath, beneath + 19, -5 - beneath] : [5, 25, -15, 45, -35],
    })),
  );
</script>

{#if borders && k >= MIN_SCALE_SHOWN}<path d={borders} />{/if}

<style>
  path {
    fill: none;
    stroke: #5a2d5e;
    stroke-width: 1.5px;
    stroke-dasharray: 1 5;
    vector-effect: non-scaling-stroke;
  }
</style>
