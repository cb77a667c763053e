<script lang="ts">
  import { count, date, label, QualityMeter } from '$lib/ui';
  import { nameOf, type Cover } from './queries';

  let { chart }: { chart: Cover } = $props();
</script>

<p class="muted">
  {count(chart.hexCount, 'hex', 'hexes')}{chart.areas.length
    ? ` in ${chart.areas.map((area) => area.name).join(', ')}`
    : ''}. Made by {nameOf(chart.creator)} on {date(chart.madeAt)}.
</p>
<div class="cluster">
  <span class="tag">{chart.generation ? `Generation ${chart.generation}` : 'Original'}</span>
  {#if chart.scale !== 'REGIONAL'}<span class="tag">{label(chart.scale)} scale</span>{/if}
  {#if chart.hasPlan}<span class="tag">Plan of a place</span>
  {:else if chart.detail === 'TERRAIN_ONLY'}<span class="tag">Terrain only</span>{/if}
  {#if chart.poorTradeStock}<span class="tag poor">Poor trade stock</span>{/if}
</div>
<div class="quality"><QualityMeter quality={chart.quality} /></div>

<style>
  .poor {
    border-color: var(--warn);
    color: var(--warn);
  }
  .quality {
    margin-top: auto;
  }
</style>
