<!-- @component A line of known hexes over time. Pointing at it reads off the nearest value. -->
<script lang="ts">
  import { count, date, dateTime } from '$lib/ui';

  interface Point {
    at: string;
    knownHexes: number;
    percent: number | null;
  }

  let { points }: { points: Point[] } = $props();

  const [HEIGHT, TOP, BOTTOM, LEFT, RIGHT] = [200, 10, 176, 48, 10];
  let width = $state(600);
  let pointed = $state<number>();

  // The top of the scale is four steps of 1, 2 or 5 times a power of ten.
  const step = $derived.by(() => {
    const least = Math.max(4, ...points.map((each) => each.knownHexes)) / 4;
    const power = 10 ** Math.floor(Math.log10(least));
    return power * ([1, 2, 5].find((times) => times * power >= least) ?? 10);
  });
  const last = $derived(points.length - 1);
  const x = (index: number) => LEFT + (last ? index / last : 1) * (width - LEFT - RIGHT);
  const y = (hexes: number) => BOTTOM - (hexes / (4 * step)) * (BOTTOM - TOP);
  const line = $derived(
    `M${LEFT},${y(points[0].knownHexes)}` +
      points.map((each, index) => `H${x(index)}V${y(each.knownHexes)}`).join(''),
  );
  const marked = $derived(Math.min(pointed ?? last, last));
  const days = $derived((Date.parse(points[last].at) - Date.parse(points[0].at)) / 86_400_000);
  const when = $derived(days < 3 ? dateTime : date);

  const reading = ({ at, knownHexes, percent }: Point) =>
    `${count(knownHexes, 'hex', 'hexes')}${percent === null ? '' : ` (${percent}%)`} on ${when(at)}`;

  function point({ offsetX }: PointerEvent): void {
    pointed = Math.max(0, Math.round(((offsetX - LEFT) / (width - LEFT - RIGHT)) * last));
  }
</script>

<figure bind:clientWidth={width}>
  <figcaption>{reading(points[marked])}</figcaption>
  <svg
    role="img"
    aria-label="From {reading(points[0])} to {reading(points[last])}"
    height={HEIGHT}
    onpointermove={point}
    onpointerleave={() => (pointed = undefined)}
  >
    {#each [0, 1, 2, 3, 4] as tick (tick)}
      <line x1={LEFT} x2={width - RIGHT} y1={y(tick * step)} y2={y(tick * step)} />
      <text x={LEFT - 6} y={y(tick * step) + 4} text-anchor="end">{(tick * step).toLocaleString('en')}</text>
    {/each}
    <path class="area" d="{line}V{BOTTOM}H{LEFT}Z" />
    <path class="line" d={line} />
    <circle cx={x(marked)} cy={y(points[marked].knownHexes)} r="4" />
    <text x={LEFT} y={HEIGHT - 6}>{when(points[0].at)}</text>
    <text x={width - RIGHT} y={HEIGHT - 6} text-anchor="end">{when(points[last].at)}</text>
  </svg>
</figure>

<style>
  figure {
    margin: 0;
  }
  figcaption {
    font-variant-numeric: tabular-nums;
    font-weight: 600;
  }
  svg {
    display: block;
    width: 100%;
  }
  svg > * {
    pointer-events: none;
  }
  line {
    stroke: var(--paper-dark);
  }
  text {
    fill: var(--ink-soft);
    font-size: 0.75rem;
  }
  .area {
    fill: var(--water);
    opacity: 0.15;
  }
  .line {
    fill: none;
    stroke: var(--water);
    stroke-width: 2;
  }
  circle {
    fill: var(--water);
  }
</style>
