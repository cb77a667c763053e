<svelte:options namespace="svg" />

<script lang="ts">
  import { liveAtlas } from '$lib/map/data/source.svelte';

  import type { DrawingProps } from '$lib/map/extensions';
  import OverlayFigure from './OverlayFigure.svelte';

  // eslint-disable-next-line no-empty-pattern
  let {}: DrawingProps = $props();
  const atlas = liveAtlas();
</script>

{#each atlas.current?.overlays ?? [] as figure (figure.id)}<OverlayFigure {figure} />{/each}
