<!-- @component One overlay on a map, with its name. -->
<svelte:options namespace="svg" />

<script lang="ts">
  import { svgPoint } from '$lib/map/render/paths';
  import { labelOf, pathOf, type Figure } from './figures';

  /** `note` follows the name. */
  let { figure, k, note }: { figure: Figure; k: number; note?: string } = $props();
  const d = $derived(pathOf(figure));
  const label = $derived(labelOf(figure));
</script>

<g class="overlay">
  <path class="halo" {d} fill={figure.shape === 'REGION' ? figure.color : 'none'} />
  <path class={figure.style.toLowerCase()} {d} fill="none" stroke={figure.color} />
  <text y="-8" transform="translate({svgPoint(label)}) scale({1 / k}) rotate({label.angle})">
    {figure.name}{note ? ` (${note})` : ''}
  </text>
</g>

<style>
  path {
    vector-effect: non-scaling-stroke;
    stroke-width: 2.5px;
  }
  .halo {
    stroke: #fffaea;
    stroke-width: 5px;
    stroke-opacity: 0.6;
    fill-opacity: 0.07;
    fill-rule: evenodd;
  }
  .dashed {
    stroke-dasharray: 9 7;
  }
  .dotted {
    stroke-dasharray: 0.1 7;
    stroke-width: 4px;
  }
  text {
    font: italic 600 13px var(--serif);
    letter-spacing: 0.06em;
    text-anchor: middle;
    text-rendering: geometricPrecision;
    fill: #2f2418;
    stroke: #f5ecd5;
    stroke-width: 3px;
    paint-order: stroke;
  }
</style>
