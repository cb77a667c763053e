<!-- @component Says that the map is loading, empty or unreadable. -->
<script lang="ts">
  import type { ChunkCache } from './data/chunk-cache';

  type Props = Pick<ChunkCache, 'status' | 'error'> & { empty: boolean; onretry: () => void };

  let { status, error, empty, onretry }: Props = $props();
</script>

{#if error}
  <p class="map-card" role="alert">
    The map could not be read. {error.message}
    <button type="button" class="map-button" onclick={onretry}>Try again</button>
  </p>
{:else if status === 'closed'}
  <p class="map-card" role="alert">This map is gone, or is not yours to read.</p>
{:else if status === 'opening'}
  <p class="map-card" role="status">Unrolling the map…</p>
{:else if empty}
  <p class="map-card" role="status">Nothing has been drawn on this map yet.</p>
{/if}

<style>
  p {
    position: absolute;
    top: 80px;
    left: 50%;
    margin: 0;
    padding: 10px 16px;
    translate: -50%;
    font: italic 16px var(--serif);
  }
</style>
