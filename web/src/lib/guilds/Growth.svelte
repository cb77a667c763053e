<script lang="ts">
  import { query, session } from '$lib/api';
  import { liveAtlas } from '$lib/map/data/source.svelte';
  import { Async, Field, iso } from '$lib/ui';
  import GrowthPlot from './GrowthPlot.svelte';
  import { ArchiveGrowth } from './queries';

  let { guildId }: { guildId: string } = $props();

  let areaId = $state<string | null>(null);
  let since = $state<string | null>(null);
  const atlas = liveAtlas();
  const growth = query(ArchiveGrowth, () => ({ id: guildId, areaId, since }));
  const points = $derived(growth.data?.guild?.archive?.coverageHistory ?? []);

  // The start is fixed when it is chosen. One that followed the clock would reload the plot at every tick.
  function lookBack(days: number): void {
    since = days ? iso(session.now - days * 86_400_000) : null;
  }
</script>

<section class="card stack" aria-label="Coverage over time">
  <header class="cluster spread">
    <h2>Coverage over time</h2>
    <div class="cluster">
      <Field label="Area">
        <select bind:value={areaId}>
          <option value={null}>Everywhere</option>
          {#each atlas.current?.areas ?? [] as { id, name } (id)}<option value={id}>{name}</option>{/each}
        </select>
      </Field>
      <Field label="Period">
        <select onchange={(event) => lookBack(Number(event.currentTarget.value))}>
          <option value="0">Since the founding</option>
          {#each [7, 30, 365] as days (days)}<option value={days}>The last {days} days</option>{/each}
        </select>
      </Field>
    </div>
  </header>
  <Async of={growth} isEmpty={() => !points.some((each) => each.knownHexes)} empty="No hexes are held yet.">
    <GrowthPlot {points} />
  </Async>
</section>
