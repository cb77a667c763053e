<!-- @component Forges one hex of a new chart: what to leave out, and what to make up. -->
<script lang="ts">
  import { coordsOf, hexName, type Hex } from '$lib/map/hexes';
  import { Button, Dialog, Field, Form } from '$lib/ui';
  import EnumSelect from '$lib/ui/EnumSelect.svelte';
  import FieldPair from '$lib/ui/FieldPair.svelte';
  import { declared, terrainInput } from '$lib/world/declared/declared.svelte';
  import { customInput, FieldDraft } from '$lib/world/declared/draft.svelte';
  import FieldInput from '$lib/world/declared/FieldInput.svelte';
  import type { Alteration } from './types';

  let { hexes, onforge, onclose }: { hexes: Hex[]; onforge: (it: Alteration) => void; onclose: () => void } =
    $props();

  const LAYERS = {
    site: 'Site',
    resources: 'Resources',
    creatures: 'Creatures',
    hazardTags: 'Hazards',
    treasureFlags: 'Treasure',
  };
  type Layer = keyof typeof LAYERS;
  const layers = Object.keys(LAYERS) as Layer[];

  let index = $derived(hexes.length - 1);
  let terrain = $state<string | null>(null);
  let movementClass = $state<Alteration['movementClass']>(null);
  let leftOut = $state<Layer[]>([]);
  let typed = $state({ site: '', resources: '', creatures: '', hazardTags: '', treasureFlags: '' });
  let siteName = $state('');
  let yieldBand = $state<'POOR' | 'FAIR' | 'RICH'>('RICH');
  let density = $state<'SPARSE' | 'COMMON' | 'TEEMING'>('COMMON');
  let aggression = $state<'PASSIVE' | 'WARY' | 'HOSTILE'>('HOSTILE');
  const drafts = $derived(declared.fields.map((field) => new FieldDraft(field)));

  const words = (layer: Layer) =>
    leftOut.includes(layer)
      ? []
      : typed[layer]
          .split(',')
          .map((word) => word.trim())
          .filter(Boolean);
  const claims = $derived.by(() => {
    const [kind] = words('site');
    const whole: Partial<Alteration> = {
      site: kind ? { kind, name: siteName.trim() || null, concealed: false } : null,
      resources: words('resources').map((kind) => ({ kind, yieldBand })),
      creatures: words('creatures').map((kind) => ({ kind, density, aggression })),
      hazardTags: words('hazardTags'),
      treasureFlags: words('treasureFlags'),
    };
    const touched = layers.filter((layer) => leftOut.includes(layer) || words(layer).length);
    return {
      ...terrainInput(terrain),
      ...(movementClass && { movementClass }),
      ...Object.fromEntries(touched.map((layer) => [layer, whole[layer]])),
      ...customInput(drafts),
    };
  });

  function forge() {
    const hex = hexes[index];
    if (hex) onforge({ hex: coordsOf(hex), ...claims });
    onclose();
  }
</script>

<Dialog title="Alter a hex" {onclose}>
  <Form onsubmit={forge}>
    <p class="muted">No reader can tell. Whoever goes there learns that the chart is wrong, but not why.</p>
    <Field label="Hex">
      <select bind:value={index}>
        {#each hexes as hex, each (each)}<option value={each}>{hexName(hex)}</option>{/each}
      </select>
    </Field>
    <FieldPair>
      <EnumSelect label="Terrain" none="As seen" of={declared.terrainNames} bind:value={terrain} />
      <EnumSelect
        label="Way"
        none="As seen"
        of={['ROAD', 'TRAIL', 'WILDERNESS']}
        bind:value={movementClass}
      />
    </FieldPair>
    {#each layers as layer (layer)}
      <div class="layer">
        <Field label={LAYERS[layer]}>
          <input
            bind:value={typed[layer]}
            disabled={leftOut.includes(layer)}
            placeholder={layer === 'site' ? 'As seen, or a kind' : 'As seen, or kinds, with commas'}
          />
        </Field>
        <Field inline label="Leave out">
          <input
            type="checkbox"
            aria-label="Leave out {LAYERS[layer].toLowerCase()}"
            value={layer}
            bind:group={leftOut}
          />
        </Field>
      </div>
      {#if words(layer).length}
        {#if layer === 'site'}
          <Field label="Its name"><input bind:value={siteName} maxlength="120" /></Field>
        {:else if layer === 'resources'}
          <EnumSelect label="Yield" of={['POOR', 'FAIR', 'RICH']} bind:value={yieldBand} />
        {:else if layer === 'creatures'}
          <FieldPair>
            <EnumSelect label="How many" of={['SPARSE', 'COMMON', 'TEEMING']} bind:value={density} />
            <EnumSelect label="Temper" of={['PASSIVE', 'WARY', 'HOSTILE']} bind:value={aggression} />
          </FieldPair>
        {/if}
      {/if}
    {/each}
    {#each drafts as draft, place (draft)}<FieldInput
        bind:draft={drafts[place]}
        words={['As seen', 'Leave out', 'Make up']}
      />{/each}
    <Button type="submit" variant="primary" disabled={!Object.keys(claims).length}>Alter it</Button>
  </Form>
</Dialog>

<style>
  .layer {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: end;
    gap: 0.6rem;
  }
</style>
