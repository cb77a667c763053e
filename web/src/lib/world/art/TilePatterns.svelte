<!-- @component Loads the game's tile art, and defines a fill for each tile, for every map and place to use. -->
<script lang="ts">
  import { picture, query, session, withoutPrefix } from '$lib/api';
  import { COLUMN_WIDTH, HEX_RADIUS, ROW_HEIGHT } from '$lib/map/hexes';
  import { outline } from '$lib/map/render/paths';
  import { TileArt } from './operations';
  import Tile from './Tile.svelte';
  import { tileArt } from './tile-art.svelte';

  const found = query(TileArt, () => (session.can('MAP_READ') ? {} : null));
  const sheet = $derived(found.data?.world.tileArt ?? undefined);
  const image = picture(() => sheet && withoutPrefix(sheet.url));
  $effect(() => {
    [tileArt.sheet, tileArt.picture] = [sheet, image.data];
  });

  const distinct = (tiles: Iterable<number>) =>
    [...tiles].filter((it, index, all) => all.indexOf(it) === index);
  /** The hexes that one repeat of the grid touches. */
  const CENTRES = [
    [0, 0],
    [2, 0],
    [1, 0.5],
    [0, 1],
    [2, 1],
  ];
</script>

<svg aria-hidden="true">
  <clipPath id="hex-tile"><path d={outline([{ q: 0, r: 0 }])} /></clipPath>
  {#each distinct(tileArt.terrains.values()) as tile (tile)}
    <pattern id="hex-tile-{tile}" patternUnits="userSpaceOnUse" width={2 * COLUMN_WIDTH} height={ROW_HEIGHT}>
      {#each CENTRES as [column, row], index (index)}
        <g transform="translate({column * COLUMN_WIDTH} {row * ROW_HEIGHT})" clip-path="url(#hex-tile)">
          <Tile {tile} side={2 * HEX_RADIUS} at={-HEX_RADIUS} />
        </g>
      {/each}
    </pattern>
  {/each}
  {#each distinct(tileArt.squares.values()) as tile (tile)}
    <pattern id="square-tile-{tile}" patternUnits="userSpaceOnUse" width="1" height="1">
      <Tile {tile} side={1} />
    </pattern>
  {/each}
</svg>

<style>
  /* With `display: none`, its patterns would paint nothing. */
  svg {
    position: absolute;
    width: 0;
    height: 0;
  }
</style>
