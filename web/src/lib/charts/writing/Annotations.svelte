<script lang="ts">
  import { hexName, type Hex } from '$lib/map/hexes';
  import { Button, label } from '$lib/ui';
  import type { Chart } from '../queries';
  import { erase } from './rewriting';
  import WrittenText from './WrittenText.svelte';

  let { chart, editable, onshow }: { chart: Chart; editable: boolean; onshow: (hex: Hex) => void } = $props();
</script>

<section class="card stack" aria-label="Annotations">
  <h2>Annotations</h2>
  {#each chart.annotations ?? [] as { id, hex, layer, text, language } (id)}
    <div>
      <div class="cluster">
        <span class="tag">{label(layer)}</span>
        <Button small variant="quiet" aria-label="Show {hexName(hex)}" onclick={() => onshow(hex)}>
          {hexName(hex)}
        </Button>
        {#if editable && text !== null}<Button
            small
            variant="quiet"
            aria-label="Erase {text}"
            onclick={() => erase(chart.id, { hex, layer, text, language })}
          >
            Erase
          </Button>{/if}
      </div>
      <p><WrittenText {text} {language} /></p>
    </div>
  {:else}
    <p class="muted">Nothing is written on it.</p>
  {/each}
  {#if editable}<p class="muted">To write on a hex, pick it on the map.</p>{/if}
</section>
