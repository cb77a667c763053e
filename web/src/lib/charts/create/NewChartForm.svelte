<script lang="ts">
  import { keepDraft, link, mutate } from '$lib/api';
  import { hexKey, hexName, sameHex } from '$lib/map/hexes';
  import type { Hex } from '$lib/map/types';
  import { Button, count, Field, Form, inWords, label } from '$lib/ui';
  import { CreateChart } from '../mutations';
  import type { Scale } from '../scales';
  import ScaleSelect from '../ScaleSelect.svelte';
  import { withExploredNeighbours } from './explored-neighbours';
  import ForgeDialog from './ForgeDialog.svelte';
  import type { Alteration, ChartInput } from './types';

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
  let scale = $state<Scale>('REGIONAL');
  let forged = $state.raw<Alteration[]>([]);
  let forging = $state(false);
  keepDraft(
    'new chart',
    () => ({ title, kind, detail, scale, forged }),
    (kept) => ({ title, kind, detail, scale, forged } = kept),
  );
  const alterations = $derived(forged.filter((each) => hexes.some((hex) => sameHex(hex, each.hex))));
  const without = (hex: Hex) => forged.filter((each) => !sameHex(each.hex, hex));
  let made = $state<{ id: string; title: string } | null>(null);

  async function draw() {
    made = (await mutate(CreateChart, { input: { title, kind, detail, scale, hexes, alterations } }))
      .createChart.chart;
    hexes = [];
    forged = [];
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
  <Button small disabled={!hexes.length} onclick={async () => (hexes = await withExploredNeighbours(hexes))}>
    Add the explored hexes around
  </Button>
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
  <ScaleSelect bind:value={scale} />
  {#each alterations as { hex, custom, ...claims } (hexKey(hex))}
    <div class="cluster spread">
      <p>Altered at {hexName(hex)}: {inWords([...Object.keys(claims), ...Object.keys(custom ?? {})])}</p>
      <Button
        small
        variant="quiet"
        aria-label="Draw {hexName(hex)} as seen"
        onclick={() => (forged = without(hex))}
      >
        Undo
      </Button>
    </div>
  {/each}
  <Button small disabled={!hexes.length} onclick={() => (forging = true)}>Leave out or make up</Button>
  <Button type="submit" variant="primary" disabled={!hexes.length}>Make the chart</Button>
  {#if made}<p role="status">
      Drawn: <a href={link(`/charts?id=${encodeURIComponent(made.id)}`)}>{made.title}</a>. Open it to draw on
      it, and to write names and notes.
    </p>{/if}
</Form>
{#if forging}<ForgeDialog
    {hexes}
    onforge={(it) => (forged = [...without(it.hex), it])}
    onclose={() => (forging = false)}
  />{/if}
