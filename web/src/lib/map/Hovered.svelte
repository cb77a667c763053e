<!-- @component The tooltip of the hex under the pointer, if there is anything to say of it. -->
<script lang="ts">
  import { declared } from '$lib/world/declared/declared.svelte';
  import { EXTENSIONS, type HexProps } from './extensions';
  import { centerOf, ROW_HEIGHT } from './hexes';
  import type { Hover } from './input/hover.svelte';
  import type { MapProps } from './props';
  import Tooltip from './Tooltip.svelte';
  import type { Viewport } from './types';
  import { pixelOf, type Size } from './viewport';

  interface Props extends HexProps, Pick<MapProps, 'tooltip'> {
    hover: Hover;
    viewport: Viewport;
    size: Size;
    notes: string[];
    lead: boolean;
  }

  let { mapId, hex, tile, hover, viewport, size, notes, lead, tooltip }: Props = $props();
  const marked = $derived(tile?.site || notes.length || lead);
</script>

{#if marked || declared.terrain(tile?.terrainKind)}
  <!-- A tooltip that only names the terrain must not take the clicks meant for the hexes under it. -->
  <div
    role="presentation"
    style:pointer-events={marked ? undefined : 'none'}
    onpointerenter={() => hover.stay()}
    onpointerleave={() => hover.over()}
  >
    <Tooltip
      at={pixelOf(viewport, size, centerOf(hex))}
      reach={(ROW_HEIGHT * viewport.k) / 2}
      within={size}
      {tile}
      {notes}
      {lead}
    >
      {#each EXTENSIONS as extension (extension)}<extension.tooltip {mapId} {hex} {tile} />{/each}
      {@render tooltip?.(hex, tile)}
    </Tooltip>
  </div>
{/if}
