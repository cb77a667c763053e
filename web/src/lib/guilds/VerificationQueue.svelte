<script lang="ts">
  import { paged } from '$lib/api';
  import { hexKey, hexName } from '$lib/map/hexes';
  import type { Hex } from '$lib/map/types';
  import { Async, count, date, inWords, label, LoadMore } from '$lib/ui';
  import { declared } from '$lib/world/declared/declared.svelte';
  import { ArchiveQueue } from './queries';

  let { mapId, onshow }: { mapId: string; onshow: (hex: Hex) => void } = $props();
  const queue = paged(
    ArchiveQueue,
    (data) => data.mapView?.verificationQueue,
    () => ({ id: mapId }),
  );
</script>

<section class="card stack">
  <header class="cluster spread">
    <h2>Verification queue</h2>
    {#if queue.totalCount}<span class="muted">{count(queue.totalCount, 'hex', 'hexes')}</span>{/if}
  </header>
  <Async of={queue} empty="Nothing is stale or disputed.">
    {#snippet children(tiles)}
      <ol class="plain">
        {#each tiles as tile (hexKey(tile))}
          <li>
            <button type="button" onclick={() => onshow(tile)}>
              <span>
                {label(declared.terrain(tile.terrainKind)?.name ?? tile.terrain ?? 'HEX')}
                {hexName(tile)}
                <small class="muted">
                  {[tile.area?.name, tile.staleSince && `since ${date(tile.staleSince)}`]
                    .filter(Boolean)
                    .join(' · ')}
                </small>
                {#if tile.disputedFields?.length}
                  <small>Sources disagree on {inWords(tile.disputedFields)}</small>
                {/if}
              </span>
              <span class={['tag', { disputed: tile.disputed }]}>{tile.disputed ? 'Disputed' : 'Stale'}</span>
            </button>
          </li>
        {/each}
      </ol>
      <LoadMore of={queue} />
    {/snippet}
  </Async>
</section>

<style>
  button {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 0.5rem;
    width: 100%;
    padding: 0.35rem 0.25rem;
    border: 0;
    border-top: 1px solid var(--paper-dark);
    background: none;
    text-align: left;
    cursor: pointer;
  }
  button:hover {
    background: var(--paper);
  }
  small {
    display: block;
    font-size: 0.8rem;
  }
  .disputed {
    border-color: var(--bad);
    color: var(--bad);
  }
</style>
