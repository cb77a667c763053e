<!-- @component For the inspector: what the character remembers sensing from a hex. -->
<script lang="ts">
  import { query } from '$lib/api';
  import { CHUNK_SIZE, rowOf, sameHex, type Hex } from '$lib/map/hexes';
  import { Time } from '$lib/ui';
  import { SensedInChunk } from './operations';
  import Traces from './Traces.svelte';

  let { hex }: { hex: Hex } = $props();

  const x = $derived(Math.floor(hex.q / CHUNK_SIZE));
  const y = $derived(Math.floor(rowOf(hex) / CHUNK_SIZE));
  const chunk = query(SensedInChunk, () => ({ x, y }));
  const sensing = $derived(chunk.data?.map?.chunk?.senses.find((each) => sameHex(each.hex, hex)));
</script>

{#if sensing}
  <div>
    <p class="muted">Sensed from here, <Time at={sensing.sensedAt} />:</p>
    <Traces traces={sensing.traces} />
  </div>
{/if}
