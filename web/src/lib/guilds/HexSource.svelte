<!-- @component The entry that a hex of the merged map came from. -->
<script lang="ts">
  import { query } from '$lib/api';
  import type { Hex } from '$lib/map/types';
  import { date } from '$lib/ui';
  import { HexEntry } from './queries';

  let { mapId, hex }: { mapId: string; hex: Hex } = $props();
  const source = query(HexEntry, () => ({ id: mapId, q: hex.q, r: hex.r }));
  const entry = $derived(source.data?.mapView?.tile?.entry);
</script>

{#if entry}
  <p>
    From <cite>{entry.chart.title}</cite>, given by
    {entry.contributor?.name ?? 'someone now gone'} on {date(entry.submittedAt)}.
  </p>
{/if}
