<script lang="ts">
  import type { Cover } from './queries';

  /** An icon for a kind of chart. It does not depend on the chart's contents. */
  let { kind }: { kind: Cover['kind'] } = $props();

  const FLOWER = [
    [0, -1],
    [1, -1],
    [1, 0],
    [0, 1],
    [-1, 1],
    [-1, 0],
    [0, 0],
  ];
  const SHAPES = {
    TILE_SNAPSHOT: [
      [-0.5, 0.25],
      [0.5, -0.75],
      [0.5, 0.25],
    ],
    ROUTE_CHART: [
      [-1, 1.5],
      [-1, 0.5],
      [0, 0],
      [1, -0.5],
      [1, -1.5],
    ],
    MAP_SHEET: FLOWER,
    SITE_CHART: FLOWER,
  };
  const COLOURS = ['#c9cf94', '#9db584', '#dcc68e', '#a9c4c6'];
  const centers = $derived(SHAPES[kind].map(([q, r]) => `${q * 12} ${(r + q / 2) * 13.86}`));
</script>

<svg viewBox="-26 -26 52 52" aria-hidden="true">
  {#each centers as center, index (center)}
    <path d="M{center}m8 0-4 6.93h-8l-4-6.93 4-6.93h8z" fill={COLOURS[index % COLOURS.length]} />
  {/each}
  {#if kind === 'ROUTE_CHART'}<path class="way" d="M{centers.join('L')}" />{/if}
  {#if kind === 'SITE_CHART'}<path class="site" d="M-4 5v-10h2v2h1v-2h2v2h1v-2h2v10z" />{/if}
</svg>

<style>
  svg {
    flex: none;
    width: 3.4rem;
    height: 3.4rem;
    stroke: var(--ink-soft);
    stroke-width: 0.7;
  }
  .way {
    fill: none;
    stroke: var(--accent);
    stroke-width: 1.8;
    stroke-dasharray: 3 2;
  }
  .site {
    fill: var(--accent);
    stroke: none;
  }
</style>
