<script lang="ts">
  import { mutate } from '$lib/api';
  import { GROUND } from '$lib/map/draw/inks';
  import { hexKey, sameHex } from '$lib/map/hexes';
  import type { Hex } from '$lib/map/types';
  import { Button, count, Field, Form, label, toast } from '$lib/ui';
  import Choice from './Choice.svelte';
  import { Contents, type Edit } from './contents.svelte';
  import { around, type Desk } from './desk.svelte';
  import { EditTiles } from './operations';
  import PaintContents from './PaintContents.svelte';
  import Pair from './Pair.svelte';

  const TERRAINS = ['PLAINS', 'FOREST', 'MARSH', 'HILLS', 'MOUNTAIN', 'RIVER', 'LAKE', 'OCEAN'] as const;

  let { desk }: { desk: Desk } = $props();
  let stroke = $state.raw<Hex[]>([]);
  let brush = $state(0);
  let terrain = $state<Edit['terrain']>(null);
  let movementClass = $state<Edit['movementClass']>(null);
  let elevationBand = $state<Edit['elevationBand']>(null);
  let hazards = $state('');
  let safe = $state(false);
  let contents = $state.raw(new Contents());

  const edit = $derived.by(() => {
    const tags = hazards
      .split(',')
      .map((tag) => tag.trim())
      .filter(Boolean);
    const hazardTags = safe ? [] : tags.length ? tags : null;
    return Object.fromEntries(
      Object.entries({ terrain, movementClass, elevationBand, hazardTags }).filter(([, value]) => value),
    );
  });

  const loaded = $derived(Object.values({ ...edit, ...contents.plans }).some(Boolean) || !!contents.entrance);

  $effect(() => desk.use(() => ({ selected: stroke, onpick })));

  function onpick(hex: Hex): void {
    const dab = around(hex, brush);
    const keys = dab.map(hexKey);
    const erases = stroke.some((each) => sameHex(each, hex));
    stroke = [...stroke.filter((each) => !keys.includes(hexKey(each))), ...(erases ? [] : dab)];
  }

  async function paint() {
    const held = contents.edit();
    const tiles = stroke.map((hex) => ({ hex, ...edit, ...held }));
    await mutate(EditTiles, { input: { tiles } });
    toast(`Painted ${count(tiles.length, 'hex', 'hexes')}. Others will learn of it when they next look.`);
    stroke = [];
  }
</script>

<Form onsubmit={paint}>
  <p class="muted">Pick hexes on a map, and again to drop them.</p>
  <Field label="Brush: {count(1 + 3 * brush * (brush + 1), 'hex', 'hexes')}">
    <input type="range" min="0" max="4" bind:value={brush} />
  </Field>
  <fieldset>
    <legend>Terrain</legend>
    {#each [...TERRAINS, null] as each (each)}
      <label style:background={each && GROUND[each]}>
        <input type="radio" name="terrain" value={each} bind:group={terrain} />{each
          ? label(each)
          : 'As it is'}
      </label>
    {/each}
  </fieldset>
  <Pair>
    <Choice label="Way" none="As it is" of={['ROAD', 'TRAIL', 'WILDERNESS']} bind:value={movementClass} />
    <Choice
      label="Elevation"
      none="As it is"
      of={['LOWLAND', 'UPLAND', 'HIGHLAND', 'PEAK']}
      bind:value={elevationBand}
    />
  </Pair>
  <Field label="Hazards, with commas between">
    <input bind:value={hazards} disabled={safe} placeholder="As they are" />
  </Field>
  <Field inline label="Clear the hazards"><input type="checkbox" bind:checked={safe} /></Field>
  <PaintContents bind:contents />
  <div class="cluster foot">
    <Button type="submit" variant="primary" disabled={!stroke.length || !loaded}>
      Paint {count(stroke.length, 'hex', 'hexes')}
    </Button>
    <Button variant="quiet" disabled={!stroke.length} onclick={() => (stroke = [])}>Start over</Button>
  </div>
</Form>

<style>
  .foot {
    position: sticky;
    bottom: 0;
    padding: 0.5rem 0;
    background: var(--paper-light);
  }
  fieldset {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
    gap: 0.25rem;
  }
  label {
    display: flex;
    align-items: center;
    gap: 0.2rem;
    padding: 0.35rem 0.25rem;
    border: 1px solid var(--rule);
    border-radius: var(--radius);
    font-size: 0.78rem;
    white-space: nowrap;
    cursor: pointer;
  }
  label:has(:checked) {
    border-color: var(--ink);
    box-shadow: 0 0 0 1px var(--ink);
  }
  label input {
    margin: 0;
  }
</style>
