<script lang="ts">
  import { mutate } from '$lib/api';
  import { bare, hexName, type Hex } from '$lib/map/hexes';
  import { Button, label } from '$lib/ui';
  import { EditChart } from './commands';
  import type { Chart } from './queries';

  let { chart, editable, onshow }: { chart: Chart; editable: boolean; onshow: (hex: Hex) => void } = $props();

  function erase(id: string) {
    const annotations = (chart.annotations ?? [])
      .filter((note) => note.id !== id)
      .map(({ hex, layer, text }) => ({ hex: bare(hex), layer, text: text ?? '' }));
    return mutate(EditChart, { input: { chartId: chart.id, annotations } });
  }
</script>

<section class="card stack" aria-label="Annotations">
  <h2>Annotations</h2>
  {#each chart.annotations ?? [] as { id, hex, layer, text } (id)}
    <div>
      <div class="cluster">
        <span class="tag">{label(layer)}</span>
        <Button small variant="quiet" aria-label="Show {hexName(hex)}" onclick={() => onshow(hex)}>
          {hexName(hex)}
        </Button>
        {#if editable}<Button small variant="quiet" aria-label="Erase {text}" onclick={() => erase(id)}>
            Erase
          </Button>{/if}
      </div>
      <p class="writing">{text ?? 'Your key may not read this.'}</p>
    </div>
  {:else}
    <p class="muted">Nothing is written on it.</p>
  {/each}
  {#if editable}<p class="muted">To write on a hex, pick it on the map.</p>{/if}
</section>

<style>
  .writing {
    font: italic 1.05rem var(--serif);
    overflow-wrap: anywhere;
  }
</style>
