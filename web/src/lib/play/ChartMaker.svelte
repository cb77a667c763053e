<script lang="ts">
  import { mutate } from '$lib/api';
  import type { Hex } from '$lib/map/types';
  import { Button, count, Field, Form, label } from '$lib/ui';
  import { CreateChart } from './operations';
  import type { ChartInput } from './types';

  let { hexes = $bindable() }: { hexes: Hex[] } = $props();

  const KINDS: Record<ChartInput['kind'], string> = {
    MAP_SHEET: 'Connected hexes.',
    TILE_SNAPSHOT: 'A few connected hexes.',
    ROUTE_CHART: 'Hexes picked in the order of the way.',
    SITE_CHART: "A site's known footprint, and its approach.",
  };
  let title = $state('');
  let kind = $state<ChartInput['kind']>('MAP_SHEET');
  let detail = $state<ChartInput['detail']>('FULL');
  let made = $state<{ id: string; title: string } | null>(null);

  async function draw() {
    made = (await mutate(CreateChart, { input: { title, kind, detail, hexes } })).createChart.chart;
    hexes = [];
    title = '';
  }
</script>

<Form onsubmit={draw}>
  <h2>Make a chart</h2>
  <p class="muted">
    Pick hexes that you have explored in person, and not let go stale. Pick one again to drop it.
  </p>
  <div class="cluster spread">
    <p aria-live="polite">{count(hexes.length, 'hex', 'hexes')} selected</p>
    <Button small disabled={!hexes.length} onclick={() => (hexes = [])}>Clear the selection</Button>
  </div>
  <Field label="Title"><input required maxlength="120" bind:value={title} /></Field>
  <Field label="Kind" hint={KINDS[kind]}>
    <select bind:value={kind}>
      {#each Object.keys(KINDS) as each (each)}<option value={each}>{label(each)}</option>{/each}
    </select>
  </Field>
  <Field label="Detail">
    <select bind:value={detail}>
      <option value="FULL">Full</option>
      <option value="TERRAIN_ONLY">Terrain only</option>
    </select>
  </Field>
  <Button type="submit" variant="primary" disabled={!hexes.length}>Make the chart</Button>
  {#if made}<p role="status">
      Drawn: <a href="/charts?id={encodeURIComponent(made.id)}">{made.title}</a>
    </p>{/if}
</Form>
