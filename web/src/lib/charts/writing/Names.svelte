<script lang="ts">
  import { Button, count, label } from '$lib/ui';
  import type { Chart } from '../queries';
  import { rename } from './rewriting';
  import { featureKey, namedFeatures, type Feature } from './writing';
  import WrittenText from './WrittenText.svelte';

  interface Props {
    chart: Chart;
    editable: boolean;
    onshow: (feature: Feature) => void;
    onname: (feature: Feature) => void;
    /** Called when the user wants to pick hexes to name. */
    onpick: () => void;
  }

  let { chart, editable, onshow, onname, onpick }: Props = $props();
  const common = namedFeatures(() => chart.map?.id);
  const own = $derived(chart.names ?? []);
  const unnamed = $derived(
    (common.data ?? []).filter((each) => !own.some((it) => featureKey(it) === featureKey(each))),
  );
  const what = ({ siteKind, hexes }: Feature) =>
    siteKind ? label(siteKind) : count(hexes.length, 'hex', 'hexes');
</script>

<section class="card stack" aria-label="Names">
  <h2>Names</h2>
  {#each own as feature (featureKey(feature))}
    {const { name, commonName } = $derived(feature)}
    <div>
      <div class="cluster">
        <Button small variant="quiet" title="Show it" onclick={() => onshow(feature)}>{what(feature)}</Button>
        {#if editable && name.text !== null}
          <Button
            small
            variant="quiet"
            aria-label="Erase {name.text}"
            onclick={() => rename(chart.id, feature, null)}
          >
            Erase
          </Button>
        {/if}
      </div>
      <p><WrittenText {...name} /></p>
      {#if commonName.text !== name.text || commonName.language !== name.language}
        <p class="muted">More commonly: <WrittenText {...commonName} /></p>
      {/if}
    </div>
  {:else}
    <p class="muted">It names nothing.</p>
  {/each}
  {#if unnamed.length}<h3>Named on other charts</h3>{/if}
  {#each unnamed as feature (featureKey(feature))}
    <div>
      <div class="cluster">
        <Button small variant="quiet" title="Show it" onclick={() => onshow(feature)}>{what(feature)}</Button>
        {#if editable}<Button small variant="quiet" onclick={() => onname(feature)}>Name it here</Button>{/if}
      </div>
      <p><WrittenText {...feature.commonName} /></p>
    </div>
  {/each}
  {#if editable}
    <div><Button small onclick={onpick}>Name some ground</Button></div>
    <p class="muted">
      To name a site, pick it on the map. Each character has one vote, and the name with the most becomes the
      common one.
    </p>
  {/if}
</section>
