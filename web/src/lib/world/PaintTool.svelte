<script lang="ts">
  import { keepDraft } from '$lib/api';
  import { hexKey, sameHex } from '$lib/map/hexes';
  import { terrainColour, textOn } from '$lib/map/render/inks';
  import type { Hex } from '$lib/map/types';
  import { around, type WorkspaceState } from '$lib/master/workspace.svelte';
  import { Button, count, Field, Form, label, toast } from '$lib/ui';
  import EnumSelect from '$lib/ui/EnumSelect.svelte';
  import FieldPair from '$lib/ui/FieldPair.svelte';
  import { BrushContents, type Edit } from './brush-contents.svelte';
  import { declared, terrainInput } from './declared/declared.svelte';
  import { customInput, FieldDraft } from './declared/draft.svelte';
  import FieldInput from './declared/FieldInput.svelte';
  import PaintContents from './PaintContents.svelte';
  import { paint } from './painting';

  let { workspace }: { workspace: WorkspaceState } = $props();
  let stroke = $state.raw<Hex[]>([]);
  let brush = $state(0);
  let terrain = $state<string | null>(null);
  let movementClass = $state<Edit['movementClass']>(null);
  let elevationBand = $state<Edit['elevationBand']>(null);
  let hazards = $state('');
  let safe = $state(false);
  let contents = $state.raw(new BrushContents());
  const drafts = $derived(declared.fields.map((field) => new FieldDraft(field)));

  keepDraft(
    'paint',
    () => ({
      stroke,
      brush,
      terrain,
      movementClass,
      elevationBand,
      hazards,
      safe,
      held: contents.toJSON(),
      custom: Object.fromEntries(drafts.map(({ field, action, items }) => [field.name, { action, items }])),
    }),
    (kept) => {
      ({ stroke, brush, terrain, movementClass, elevationBand, hazards, safe } = kept);
      Object.assign(contents, kept.held);
      for (const draft of drafts) Object.assign(draft, kept.custom[draft.field.name]);
    },
  );

  const edit = $derived.by(() => {
    const tags = hazards
      .split(',')
      .map((tag) => tag.trim())
      .filter(Boolean);
    const hazardTags = safe ? [] : tags.length ? tags : null;
    return Object.fromEntries(
      Object.entries({
        ...terrainInput(terrain),
        movementClass,
        elevationBand,
        hazardTags,
        ...customInput(drafts),
      }).filter(([, value]) => value),
    );
  });

  const hasChanges = $derived(
    Object.values({ ...edit, ...contents.actions }).some(Boolean) || !!contents.entrance,
  );

  $effect(() => workspace.use(() => ({ selected: stroke, onpick })));

  function onpick(hex: Hex): void {
    const brushed = around(hex, brush);
    const keys = brushed.map(hexKey);
    const erases = stroke.some((each) => sameHex(each, hex));
    stroke = [...stroke.filter((each) => !keys.includes(hexKey(each))), ...(erases ? [] : brushed)];
  }

  async function apply() {
    const hexes = stroke;
    if (!(await paint(hexes, edit, contents))) return;
    toast(`Painted ${count(hexes.length, 'hex', 'hexes')}. Others will learn of it when they next look.`);
    stroke = [];
  }
</script>

<Form onsubmit={apply}>
  <p class="muted">Pick hexes on a map, and again to drop them.</p>
  <Field label="Brush: {count(1 + 3 * brush * (brush + 1), 'hex', 'hexes')}">
    <input type="range" min="0" max="4" bind:value={brush} />
  </Field>
  <fieldset>
    <legend>Terrain</legend>
    {#each [...declared.terrainNames, null] as each (each)}
      {const own = $derived(declared.terrain(each))}
      {const colour = $derived(each && (own?.color ?? terrainColour(each, own?.family)))}
      <label class={{ own }} style:background={colour} style:color={own?.color && textOn(own.color)}>
        <input type="radio" name="terrain" value={each} bind:group={terrain} />{each
          ? label(each)
          : 'As it is'}
      </label>
    {/each}
  </fieldset>
  <FieldPair>
    <EnumSelect label="Way" none="As it is" of={['ROAD', 'TRAIL', 'WILDERNESS']} bind:value={movementClass} />
    <EnumSelect
      label="Elevation"
      none="As it is"
      of={['LOWLAND', 'UPLAND', 'HIGHLAND', 'PEAK']}
      bind:value={elevationBand}
    />
  </FieldPair>
  <Field label="Hazards, with commas between">
    <input bind:value={hazards} disabled={safe} placeholder="As they are" />
  </Field>
  <Field inline label="Clear the hazards"><input type="checkbox" bind:checked={safe} /></Field>
  <PaintContents bind:contents />
  {#each drafts as draft, index (draft)}<FieldInput
      bind:draft={drafts[index]}
      words={['As it is', 'Clear', 'Set']}
    />{/each}
  <div class="cluster foot">
    <Button type="submit" variant="primary" disabled={!stroke.length || !hasChanges}>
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
  .own {
    white-space: normal;
    overflow-wrap: anywhere;
  }
  label:has(:checked) {
    border-color: var(--ink);
    box-shadow: 0 0 0 1px var(--ink);
  }
  label input {
    margin: 0;
  }
</style>
