<!-- @component A generated place's grid, drawn. -->
<script lang="ts">
  import { tileArt } from '$lib/world/art/tile-art.svelte';
  import { layersOf } from './draw-grid';
  import type { Grid } from './operations';

  let { grid, name }: { grid: Grid; name: string } = $props();
  // Compared by value, because each change to a token refetches the same grid.
  const text = $derived(JSON.stringify(grid));
  const layers = $derived(layersOf(JSON.parse(text), tileArt.squares));
</script>

<svg viewBox="0 0 {grid.width} {grid.height}" role="img" aria-label="Plan of {name}">
  {#each Object.entries(layers) as [group, parts] (group)}<g class={group}>
      {#each parts as { d, fill = 'none', stroke, width = 0.07, shadow }, index (index)}
        {#if shadow}
          <path {d} fill="#2d241840" transform="translate(.16 .2)" />
        {:else}
          <path {d} {fill} {stroke} stroke-width={width} />
        {/if}
      {/each}
    </g>{/each}
</svg>

<style>
  svg {
    display: block;
    width: 100%;
    height: 100%;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
</style>
