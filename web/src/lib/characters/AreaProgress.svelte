<!-- @component How much the character has surveyed of the area in which the atlas puts a hex. -->
<script lang="ts">
  import { query } from '$lib/api';
  import { areaAt } from '$lib/map/data/atlas';
  import { liveAtlas } from '$lib/map/data/source.svelte';
  import type { Hex } from '$lib/map/types';
  import { Meter } from '$lib/ui';
  import { Completion } from './operations';

  let { hex }: { hex: Hex } = $props();

  const atlas = liveAtlas();
  const completion = query(Completion);
  const area = $derived(atlas.current && areaAt(atlas.current, hex));
  const share = $derived(
    completion.data?.viewer.character?.areaCompletion?.find((each) => each.area.id === area?.id),
  );
</script>

{#if area && share}
  <div>
    <Meter label={area.name} value={share.percent} unit="%" />
    <p class="muted">{share.surveyedHexes} of {share.area.hexCount} hexes surveyed in person</p>
  </div>
{/if}
