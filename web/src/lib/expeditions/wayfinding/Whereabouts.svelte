<!--
@component
On the map: where a lost character thinks they are, the margin of error of their fix, and what they sense.
-->
<svelte:options namespace="svg" />

<script lang="ts">
  import { centerOf, HEX_RADIUS, within, type Hex } from '$lib/map/hexes';
  import { outline, svgPoint } from '$lib/map/render/paths';
  import type { Trace } from './operations';

  interface Props {
    hex: Hex;
    k: number;
    lost: boolean;
    error?: number;
    traces?: readonly Trace[];
  }

  let { hex, k, lost, error, traces = [] }: Props = $props();

  const DEGREES = {
    SOUTH_EAST: 30,
    SOUTH: 90,
    SOUTH_WEST: 150,
    NORTH_WEST: 210,
    NORTH: 270,
    NORTH_EAST: 330,
  };
  const WAVES = { FAINT: 1, CLEAR: 2, STRONG: 3 };

  const waves = (count: number) =>
    Array.from({ length: count }, (_, index) => {
      const [from, half] = [HEX_RADIUS + index * 5, 6 + index * 2.5];
      return `M${from} ${-half}q${half / 1.5} ${half} 0 ${half * 2}`;
    }).join('');
</script>

{#if error}<path class="fix" d={outline(within(hex, error))} />{/if}
<g transform="translate({svgPoint(centerOf(hex))})">
  {#each traces as { direction, strength } (direction)}
    <g class="trace" transform="rotate({DEGREES[direction]})">
      <path class="halo" d={waves(WAVES[strength])} />
      <path d={waves(WAVES[strength])} />
    </g>
  {/each}
  {#if lost}
    <g class="guess" transform="scale({1 / k})"><circle r="12" /><text y="6">?</text></g>
  {/if}
</g>

<style>
  .fix {
    fill: var(--brass);
    fill-opacity: 0.22;
    stroke: var(--accent);
    stroke-width: 2;
    stroke-dasharray: 7 5;
    vector-effect: non-scaling-stroke;
  }
  .trace {
    fill: none;
    stroke: var(--bad);
    stroke-width: 2;
    stroke-linecap: round;
  }
  .halo {
    stroke: var(--paper-light);
    stroke-width: 4.5;
  }
  circle {
    fill: var(--paper-light);
    stroke: var(--accent);
    stroke-width: 2.5;
  }
  text {
    fill: var(--accent);
    font: 700 18px var(--serif);
    text-anchor: middle;
  }
</style>
