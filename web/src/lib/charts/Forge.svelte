<!-- @component What to leave out of one hex, and what to make up. -->
<script lang="ts">
  import { bare, hexName, type Hex } from '$lib/map/hexes';
  import Choice from '$lib/master/Choice.svelte';
  import Pair from '$lib/master/Pair.svelte';
  import { Button, Dialog, Field, Form } from '$lib/ui';
  import type { Alteration } from './forging';

  let { hexes, onforge, onclose }: { hexes: Hex[]; onforge: (it: Alteration) => void; onclose: () => void } =
    $props();

  const TERRAINS = ['PLAINS', 'FOREST', 'MARSH', 'HILLS', 'MOUNTAIN', 'RIVER', 'LAKE', 'OCEAN'] as const;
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
  let terrain = $state<Alteration['terrain']>(null);
  let movementClass = $state<Alteration['movementClass']>(null);
  let leftOut = $state<Layer[]>([]);
  let said = $state({ site: '', resources: '', creatures: '', hazardTags: '', treasureFlags: '' });
  let siteName = $state('');
  let yieldBand = $state<'POOR' | 'FAIR' | 'RICH'>('RICH');
  let density = $state<'SPARSE' | 'COMMON' | 'TEEMING'>('COMMON');
  let aggression = $state<'PASSIVE' | 'WARY' | 'HOSTILE'>('HOSTILE');

  const words = (layer: Layer) =>
    leftOut.includes(layer)
      ? []
      : said[layer]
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
      ...(terrain && { terrain }),
      ...(movementClass && { movementClass }),
      ...Object.fromEntries(touched.map((layer) => [layer, whole[layer]])),
    };
  });

  function forge() {
    const hex = hexes[index];
    if (hex) onforge({ hex: bare(hex), ...claims });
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
    <Pair>
      <Choice label="Terrain" none="As seen" of={TERRAINS} bind:value={terrain} />
      <Choice label="Way" none="As seen" of={['ROAD', 'TRAIL', 'WILDERNESS']} bind:value={movementClass} />
    </Pair>
    {#each layers as layer (layer)}
      <div class="layer">
        <Field label={LAYERS[layer]}>
          <input
            bind:value={said[layer]}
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
          <Choice label="Yield" of={['POOR', 'FAIR', 'RICH']} bind:value={yieldBand} />
        {:else if layer === 'creatures'}
          <Pair>
            <Choice label="How many" of={['SPARSE', 'COMMON', 'TEEMING']} bind:value={density} />
            <Choice label="Temper" of={['PASSIVE', 'WARY', 'HOSTILE']} bind:value={aggression} />
          </Pair>
        {/if}
      {/if}
    {/each}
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
