<!-- @component A hex's tooltip. It touches the hex's top edge, so that the pointer can move into it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { label } from '$lib/ui/format';
  import { declared } from '$lib/world/declared/declared.svelte';
  import { headline, LEAD_TEXT } from './facts';
  import type { Point } from './hexes';
  import type { MapTile } from './types';
  import { clamp, type Size } from './viewport';

  interface Props {
    /** The hex's centre, and the distance from there to its edge, in pixels. */
    at: Point;
    reach: number;
    within: Size;
    tile?: MapTile;
    notes: string[];
    lead: boolean;
    children: Snippet;
  }

  let { at, reach, within, tile, notes, lead, children }: Props = $props();

  let width = $state(0);
  let height = $state(0);
  const above = $derived(at.y - reach - height);
</script>

<div
  class="map-card"
  role="group"
  aria-label="Hex tooltip"
  bind:offsetWidth={width}
  bind:offsetHeight={height}
  style:left="{clamp(at.x - width / 2, 4, within.width - width - 4)}px"
  style:top="{above < 4 ? at.y + reach : above}px"
>
  {#if tile?.site}
    <b>{tile.site.name ?? label(tile.site.kind)}</b>
    <p>{label(tile.site.kind)} · {headline(tile)}</p>
  {:else if tile && declared.terrain(tile.terrainKind)}
    <b>{headline(tile)}</b>
  {/if}
  {#if lead}<p class="note">{LEAD_TEXT}</p>{/if}
  {#each notes as note, index (index)}<p class="note">{note}</p>{/each}
  {@render children()}
</div>

<style>
  div {
    position: absolute;
    display: grid;
    justify-items: start;
    gap: 4px;
    width: max-content;
    max-width: 240px;
    max-height: 50%;
    padding: 8px 12px;
    overflow: auto;
    overflow-wrap: anywhere;
  }
  b {
    font: 700 16px/1.2 var(--serif);
  }
  .note {
    font: italic 14px/1.3 var(--serif);
    white-space: pre-wrap;
  }
</style>
