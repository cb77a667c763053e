<!-- @component Faint under the pen: the ground that the chart records, or the squares of squared paper. -->
<svelte:options namespace="svg" />

<script lang="ts">
  import { query } from '$lib/api';
  import { centerOf, CHUNK_SIZE, hexKey, rowOf, type Hex } from '$lib/map/hexes';
  import { MapChunks } from '$lib/map/operations';
  import { drawBlock } from '$lib/map/render/draw-block';
  import { ICONS, iconOf } from '$lib/map/render/icons';
  import { INK, inksOf } from '$lib/map/render/inks';
  import { svgPoint } from '$lib/map/render/paths';
  import { declared } from '$lib/world/declared/declared.svelte';
  import type { Paper } from './paper';

  let { paper, mapId }: { paper: Paper; mapId?: string } = $props();

  const MAX_CHUNKS = 16;
  const chunkOf = (hex: Hex) => `${Math.floor(hex.q / CHUNK_SIZE)} ${Math.floor(rowOf(hex) / CHUNK_SIZE)}`;
  const at = $derived(
    [...new Set(paper.hexes.map(chunkOf))].slice(0, MAX_CHUNKS).map((key) => {
      const [x, y] = key.split(' ').map(Number);
      return { x, y };
    }),
  );
  const ground = query(MapChunks, () => (mapId && !paper.squares ? { id: mapId, at, content: false } : null));
  const tiles = $derived(ground.data?.mapView?.chunks.flatMap((chunk) => chunk?.tiles ?? []) ?? []);

  const inks = $derived.by(() => {
    const byKey = new Map(tiles.map((tile) => [hexKey(tile), tile]));
    const { colours } = declared;
    const options = { detail: 'fine', grid: false, heat: false, colours, uncertainBelow: 0 } as const;
    const { paths } = drawBlock(tiles, (hex) => byKey.get(hexKey(hex)), options);
    return [...inksOf('terrain', colours), ...inksOf('routes', colours)].flatMap(([ink, style]) =>
      paths.has(ink) ? [{ ink, style, d: paths.get(ink) }] : [],
    );
  });

  const ruling = $derived.by(() => {
    const [{ x, y, width, height }, { squares }] = [paper.frame, paper];
    const lines = (count = -1, line: (along: number) => string) =>
      Array.from({ length: count + 1 }, (_, index) => line(index / count)).join('');
    return (
      lines(squares?.width, (along) => `M${x + along * width} ${y}v${height}`) +
      lines(squares?.height, (along) => `M${x} ${y + along * height}h${width}`)
    );
  });
</script>

<g opacity="0.25">
  {#each inks as { ink, style, d } (ink)}<path {d} {style} />{/each}
  {#each tiles.filter((tile) => tile.site) as tile (hexKey(tile))}
    <g transform="translate({svgPoint(centerOf(tile))})" stroke={INK}>
      {#each ICONS[iconOf(tile.site?.kind ?? '')] as [d, fill] (d)}<path {d} {fill} />{/each}
    </g>
  {/each}
  {#if ruling}<path d={ruling} stroke={INK} vector-effect="non-scaling-stroke" />{/if}
</g>
