<!-- @component The controls along the bottom of the map: zoom, grid, legend, scale bar and compass. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { session } from '$lib/api';
  import { Field } from '$lib/ui';
  import { tileArt } from '$lib/world/art/tile-art.svelte';
  import { EXTENSIONS } from './extensions';
  import HeatLegend from './HeatLegend.svelte';
  import { ROW_HEIGHT } from './hexes';
  import Legend from './Legend.svelte';
  import { FINE_SCALE } from './viewport';

  interface Props {
    k: number;
    heat: boolean;
    grid: boolean;
    /** Whether resources and creatures are shown. */
    wild: boolean;
    /** Which extensions are switched off, by name. */
    hidden: Record<string, boolean>;
    switches?: Snippet;
    onzoom: (factor: number) => void;
  }

  let {
    k,
    heat,
    grid = $bindable(),
    wild = $bindable(),
    hidden = $bindable(),
    switches,
    onzoom,
  }: Props = $props();
  let legend = $state(false);

  const MAX_BAR_PX = 130;
  const hexes = $derived([20, 10, 5, 2].find((count) => count * ROW_HEIGHT * k <= MAX_BAR_PX) ?? 1);
</script>

<div class="buttons" role="group" aria-label="Map controls">
  <button type="button" class="map-button" aria-label="Zoom in" onclick={() => onzoom(1.6)}>+</button>
  <button type="button" class="map-button" aria-label="Zoom out" onclick={() => onzoom(1 / 1.6)}>−</button>
  <button
    type="button"
    class="map-button"
    aria-pressed={grid}
    disabled={k < FINE_SCALE}
    onclick={() => (grid = !grid)}
  >
    Grid
  </button>
  <button type="button" class="map-button" aria-expanded={legend} onclick={() => (legend = !legend)}>
    Legend
  </button>
</div>
{#if legend}<Legend>
    {#if session.can('CONTENT_READ')}<Field inline label="Resources and creatures">
        <input type="checkbox" bind:checked={wild} />
      </Field>{/if}
    {@render switches?.()}
    {#if tileArt.sheet}<Field inline label="Tile art, close up">
        <input type="checkbox" bind:checked={tileArt.shown} />
      </Field>{/if}
    {#each EXTENSIONS.flatMap(({ name }) => name ?? []) as name (name)}
      <Field inline label={name}>
        <input type="checkbox" bind:checked={() => !hidden[name], (shown) => (hidden[name] = !shown)} />
      </Field>
    {/each}
  </Legend>{:else if heat}<HeatLegend />{/if}

<div class="orientation">
  <svg viewBox="-40 -52 80 92" role="img" aria-label="North is up">
    <circle r="25" fill="#f5ecd5b0" />
    <circle r="21" fill="none" stroke-width="3" stroke-dasharray="0.7 3.42" />
    <path d="M0-6L16-16L6 0L16 16L0 6L-16 16L-6 0L-16-16Z" fill="#c4b394" />
    <path d="M0-36L6-6L34 0L6 6L0 34L-6 6L-34 0L-6-6Z" fill="#fbf4e0" />
    <path d="M0 0H34L6 6ZM0 0V34L-6 6ZM0 0H-34L-6-6Z" fill="#4a3a26" />
    <path d="M0 0V-36L6-6Z" fill="#a8321f" />
    <text y="-40">N</text>
  </svg>
  <div class="scale" role="img" aria-label="Scale bar: {hexes} {hexes > 1 ? 'hexes' : 'hex'}">
    {hexes}
    {hexes > 1 ? 'hexes' : 'hex'}
    <span style:width="{hexes * ROW_HEIGHT * k}px"></span>
  </div>
</div>

<style>
  .buttons {
    position: absolute;
    bottom: 12px;
    left: 12px;
    display: flex;
    gap: 4px;
  }
  .orientation {
    position: absolute;
    right: 14px;
    bottom: 12px;
    display: grid;
    justify-items: end;
    gap: 2px;
    pointer-events: none;
  }
  svg {
    width: 84px;
    stroke: #4a3a26;
    stroke-width: 0.8;
    stroke-linejoin: round;
  }
  text {
    font: 700 14px var(--serif);
    text-anchor: middle;
    fill: #3d3023;
    stroke: #f5ecd5;
    stroke-width: 3;
    paint-order: stroke;
  }
  .scale {
    font: italic 13px var(--serif);
    text-align: right;
    padding: 1px 6px 6px;
    background: #faf3e0d0;
  }
  span {
    display: block;
    height: 6px;
    border: 1px solid #3d3023;
    background: repeating-linear-gradient(90deg, #3d3023 0 25%, #fbf4e0 0 50%);
  }
  @container map (max-width: 620px) {
    svg {
      width: 52px;
    }
  }
</style>
