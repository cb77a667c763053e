<!--
@component
Names the area in view, and how much of it is charted. On the character's own map only hexes surveyed in
person count; on any other, all that the map holds.
-->
<script lang="ts">
  import { untrack } from 'svelte';
  import { query, session } from '$lib/api';
  import { MapCoverage, OwnCompletion, OwnMap } from './operations';

  interface Props {
    mapId: string;
    area?: { id: string; name: string };
    progress: boolean;
    /** The hexes that were last revealed. When they change, the percentage is refetched. */
    revealed: readonly unknown[];
  }

  let { mapId, area, progress, revealed }: Props = $props();

  const own = query(OwnMap, () => (progress ? {} : null));
  const isOwn = $derived(own.data && own.data.map?.id === mapId);
  const completion = query(OwnCompletion, () => (isOwn ? {} : null));
  const coverage = query(MapCoverage, () => (isOwn === false ? { id: mapId } : null));

  $effect(() => {
    if (revealed.length) untrack(() => (isOwn ? completion : coverage).refetch());
  });

  const character = $derived(completion.data?.viewer.character);
  const shares = $derived(character?.areaCompletion ?? coverage.data?.mapView?.coverage);
  const percent = $derived(shares && (shares.find((each) => each.area?.id === area?.id)?.percent ?? 0));
  const mastered = $derived(
    character?.codex?.nodes.some((entry) => entry.kind === 'SURVEY_MASTER' && entry.areaId === area?.id),
  );
</script>

<div class="map-card" role="group" aria-label="Area in view">
  {#if area}
    <p><b>{area.name}</b>{percent === undefined ? '' : `: ${percent}% charted`}</p>
    {#if progress}<div class="gauge"><span style:width="{percent ?? 0}%"></span></div>{/if}
    {#if mastered}<p class="honour">★ Survey Master</p>{/if}
  {:else}
    <p><b>{session.world.name}</b></p>
  {/if}
</div>

<style>
  .map-card {
    flex: none;
    padding: 8px 14px;
  }
  p {
    margin: 0;
    font: 16px/1.25 var(--serif);
  }
  b {
    font-size: 19px;
    font-variant: small-caps;
    letter-spacing: 0.03em;
  }
  .gauge {
    height: 5px;
    margin: 5px 0 2px;
    border: 1px solid #6b5230;
  }
  span {
    display: block;
    height: 100%;
    background: #a8321f;
  }
  .honour {
    margin-top: 4px;
    font-size: 14px;
    color: #7a5200;
  }
  @container map (max-width: 480px) {
    .map-card {
      padding: 5px 10px;
    }
    p,
    b {
      font-size: 15px;
    }
  }
</style>
