<!-- @component One tile of the game's sheet, `side` units wide. -->
<svelte:options namespace="svg" />

<script lang="ts">
  import { tileArt } from './tile-art.svelte';

  let { tile, side, at = 0 }: { tile: number; side: number; at?: number } = $props();

  const { columns, rows } = $derived(tileArt.sheet ?? { columns: 1, rows: 1 });
</script>

<svg x={at} y={at} width={side} height={side} viewBox="{tile % columns} {Math.floor(tile / columns)} 1 1">
  <image href={tileArt.picture} width={columns} height={rows} style="image-rendering: pixelated" />
</svg>
