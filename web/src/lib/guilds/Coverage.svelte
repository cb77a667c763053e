<script lang="ts">
  import { query } from '$lib/api';
  import type { Hex } from '$lib/map/types';
  import { Async, Button, count, label, Meter } from '$lib/ui';
  import { ArchiveCoverage } from './queries';

  let { mapId, onshow }: { mapId: string; onshow: (hex: Hex) => void } = $props();
  const coverage = query(ArchiveCoverage, () => ({ id: mapId }));
  const rows = $derived(coverage.data?.mapView?.coverage ?? []);
  const begun = $derived(
    rows.filter((row) => row.knownHexes).sort((a, b) => (b.percent ?? -1) - (a.percent ?? -1)),
  );
  const untouched = $derived(rows.filter((row) => row.area && !row.knownHexes).length);
</script>

<section class="card stack">
  <h2>Coverage by area</h2>
  <Async of={coverage} isEmpty={() => !begun.length} empty="No area is begun.">
    <ul class="plain stack">
      {#each begun as { area, percent, byState } (area?.id)}
        <li>
          {#if area}
            <div class="cluster">
              <Meter label={area.name} value={percent ?? 0} unit="%" />
              <Button small variant="quiet" aria-label="Show {area.name}" onclick={() => onshow(area.center)}>
                Show
              </Button>
            </div>
          {:else}<p>Elsewhere, or not yet surveyed</p>{/if}
          <p class="muted">
            {byState.map(({ state, hexCount }) => `${hexCount} ${label(state).toLowerCase()}`).join(' · ')}
          </p>
        </li>
      {/each}
    </ul>
    {#if untouched}<p class="muted">{count(untouched, 'area')} not begun.</p>{/if}
  </Async>
</section>

<style>
  p {
    font-size: 0.78rem;
  }
</style>
