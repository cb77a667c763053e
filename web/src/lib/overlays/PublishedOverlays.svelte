<svelte:options namespace="svg" />

<script lang="ts">
  import type { DrawingProps } from '$lib/map/additions';
  import { liveAtlas } from '$lib/map/source.svelte';
  import OverlayFigure from './OverlayFigure.svelte';

  let { k }: DrawingProps = $props();
  const atlas = liveAtlas();
</script>

{#each atlas.current?.overlays ?? [] as figure (figure.id)}<OverlayFigure {figure} {k} />{/each}
