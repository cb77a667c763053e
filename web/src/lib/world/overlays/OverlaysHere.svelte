<!-- @component The published overlays on a hex, in words. -->
<script lang="ts">
  import { liveAtlas } from '$lib/map/data/source.svelte';
  import type { HexProps } from '$lib/map/extensions';
  import { covers } from './figures';

  let { hex }: HexProps = $props();
  const atlas = liveAtlas();
  const here = $derived(atlas.current?.overlays.filter((overlay) => covers(overlay, hex)) ?? []);
</script>

{#each here as { id, name, shape } (id)}
  <p class="muted">{shape === 'LINE' ? 'On' : 'Within'} <i>{name}</i>, by the atlas.</p>
{/each}
