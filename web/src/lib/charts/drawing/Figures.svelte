<!-- @component A chart's drawings, in ink. -->
<svelte:options namespace="svg" />

<script lang="ts">
  import { centerOf, hexKey, type Hex, type Point } from '$lib/map/hexes';
  import { boxOf, cssOf, extentOf, overlaps, type Box } from '$lib/map/render/labels';
  import { curve, fillPath, jitter, seededRandom, sketch, svgPoint } from '$lib/map/render/paths';
  import { UNREADABLE_TEXT } from '../writing/writing';
  import { roomOn, type Drawing, type Paper } from './paper';
  import { pictureOf } from './stamps';

  interface Props {
    drawings: readonly Drawing[];
    paper: Paper;
    /** Pixels to a unit. */
    k: number;
    picked?: Drawing;
  }

  let { drawings, paper, k, picked }: Props = $props();

  const ofShape = (...shapes: Drawing['shape'][]) => drawings.filter(({ shape }) => shapes.includes(shape));
  const style = ({ symbol }: Drawing, known: string[]) =>
    known.find((it) => it === symbol?.toLowerCase()) ?? known[0];

  function pathOf(it: Drawing): string {
    if (it.shape === 'LINE') return curve(sketch(it.hexes));
    if (it.shape === 'STAMP' || it.shape === 'REGION') {
      const keys = new Set(it.hexes.map(hexKey));
      return fillPath(it.hexes, (hex) => keys.has(hexKey(hex)));
    }
    const { x, y, width, height } = roomOn(paper, it);
    const half = `a${width / 2} ${height / 2} 0 1 0`;
    return it.shape === 'ROUND_ROOM'
      ? `M${x} ${y + height / 2}${half} ${width} 0${half} ${-width} 0z`
      : `M${x} ${y}v${height}h${width}v${-height}z`;
  }

  const rooms = $derived(ofShape('RECTANGULAR_ROOM', 'ROUND_ROOM').map(pathOf).join(''));
  // From the north, so that each stands in front of those behind it.
  const stamps = $derived(
    ofShape('STAMP')
      .flatMap(({ hexes, symbol, variant }) =>
        hexes.map((hex, index) => ({ hex, picture: pictureOf(symbol, variant + index) })),
      )
      .sort((a, b) => centerOf(a.hex).y - centerOf(b.hex).y),
  );
  const placing = (hex: Hex) =>
    `translate(${svgPoint(jitter(centerOf(hex), 2.5))}) rotate(${seededRandom(hex.q, hex.r, 4) * 6 - 3})`;

  function anchorOf(it: Drawing): Point & { angle?: number; below: number } {
    if (it.box) {
      const { x, y, width, height } = roomOn(paper, it);
      return { x: x + width / 2, y: y + height / 2, below: 5 };
    }
    if (it.shape === 'LINE') {
      const points = sketch(it.hexes);
      const [a, middle, b] = [0.3, 0.5, 0.7].map((along) => points[Math.floor(points.length * along)]);
      return { ...middle, angle: (Math.atan((b.y - a.y) / (b.x - a.x || 1)) * 180) / Math.PI, below: -6 * k };
    }
    const mean = (axis: 'x' | 'y') =>
      it.hexes.reduce((sum, hex) => sum + centerOf(hex)[axis], 0) / it.hexes.length;
    return { x: mean('x'), y: mean('y'), below: it.shape === 'STAMP' ? 11 * k + 13 : 5 };
  }

  /** Every name is shown. One that would overprint an earlier moves up or down. */
  const names = $derived.by(() => {
    const taken: Box[] = [];
    return drawings.flatMap((it) => {
      const text = it.name ?? (it.language && UNREADABLE_TEXT);
      if (!text) return [];
      const { angle = 0, below, ...point } = anchorOf(it);
      const [font, at] = [
        it.shape === 'REGION' ? 'area' : 'given',
        { x: point.x * k, y: point.y * k },
      ] as const;
      const boxAt = (y: number) => boxOf(extentOf(text, font), at, { x: 0, y }, angle);
      const tries = [0, 19, -19, 38, -38].map((shift) => below + shift);
      const y = tries.find((each) => !taken.some((box) => overlaps(box, boxAt(each)))) ?? below;
      taken.push(boxAt(y));
      return [{ text, font, y, transform: `translate(${svgPoint(point)}) scale(${1 / k}) rotate(${angle})` }];
    });
  });
</script>

{#each ofShape('REGION') as it, index (index)}
  {const d = $derived(pathOf(it))}
  <g class="region {style(it, ['realm', 'water', 'woods'])}"><path class="wash" {d} /><path {d} /></g>
{/each}
{#each ['bank', 'course'] as layer (layer)}
  {#each ofShape('LINE') as it, index (index)}
    <path class="{layer} {style(it, ['trail', 'river', 'road'])}" d={pathOf(it)} />
  {/each}
{/each}
{#each stamps as { hex, picture }, index (index)}
  <g class="stamp" transform={placing(hex)}>
    {#each picture as [d, ink], part (part)}<path {d} style={ink} />{/each}
  </g>
{/each}
{#if rooms}
  <!-- The floors cover the walls between rooms that overlap, so that those make one. -->
  <path class="rubble" d={rooms} stroke-width={16 / k} stroke-dasharray="{1 / k} {3.5 / k}" />
  <path class="walls" d={rooms} stroke-width={6 / k} />
  <path class="floors" d={rooms} />
{/if}
{#if picked}<path class="picked" d={pathOf(picked)} />{/if}
{#each names as { text, font, y, transform }, index (index)}<text {y} {transform} style={cssOf(font)}>
    {text}
  </text>{/each}

<style>
  .region {
    fill: none;
    stroke: var(--edge);
    stroke-width: 1;
  }
  .wash {
    fill: var(--wash);
    stroke: var(--wash);
    stroke-width: 5;
    opacity: 0.55;
  }
  .water {
    --wash: #8dbcc6;
    --edge: #3f5d66;
  }
  .woods {
    --wash: #a3bc7c;
    --edge: #4d6a38;
  }
  .realm {
    --wash: #e2ad8d;
    --edge: #a8321f;
    stroke-dasharray: 5 2.5 0.5 2.5;
  }
  .bank,
  .course {
    fill: none;
  }
  .bank.river {
    stroke: #3f5d66;
    stroke-width: 5;
  }
  .course.river {
    stroke: #a5ccd2;
    stroke-width: 3.4;
  }
  .bank.road {
    stroke: #5e4025;
    stroke-width: 3.6;
  }
  .course.road {
    stroke: #f3dfae;
    stroke-width: 2.2;
  }
  .course.trail {
    stroke: #6b4423;
    stroke-width: 1.4;
    stroke-dasharray: 3.5 3;
  }
  .rubble,
  .walls {
    fill: none;
    stroke: #3d3023;
  }
  .rubble {
    stroke-linecap: butt;
    opacity: 0.55;
  }
  .floors {
    fill: #fbf3dc;
  }
  .picked {
    fill: none;
    stroke: #1f4a70;
    stroke-width: 2px;
    stroke-dasharray: 5 4;
    vector-effect: non-scaling-stroke;
  }
  text {
    fill: #2f2418;
    stroke: #f5ecd5;
    stroke-width: 3.5px;
    paint-order: stroke;
    text-anchor: middle;
  }
</style>
