<!-- @component A sheet with a chart's drawings on it. It fills its parent, and scrolls when it is enlarged. -->
<script lang="ts">
  import { tick, type Snippet } from 'svelte';
  import type { SVGAttributes } from 'svelte/elements';
  import type { Point } from '$lib/map/hexes';
  import { outline } from '$lib/map/render/paths';
  import GridSvg from '$lib/places/GridSvg.svelte';
  import type { Grid } from '$lib/places/operations';
  import { Button } from '$lib/ui';
  import Figures from './Figures.svelte';
  import type { Drawing, Paper } from './paper';

  interface Props extends SVGAttributes<SVGSVGElement> {
    drawings: readonly Drawing[];
    paper: Paper;
    grid?: Grid | null;
    picked?: Drawing;
    /** SVG under the drawings. `children` is over them. */
    under?: Snippet;
  }

  let { drawings, paper, grid, picked, under, children, ...attributes }: Props = $props();

  const [MARGIN, MOST_ZOOM] = [0.07, 8];
  const id = $props.id();
  let [width, height, zoom] = $state([0, 0, 1]);

  const { frame, squares } = $derived(paper);
  const margin = $derived(Math.max(frame.width, frame.height) * MARGIN + (squares ? 0 : 8));
  const [across, down] = $derived([frame.width + 2 * margin, frame.height + 2 * margin]);
  const k = $derived(Math.max(0.01, Math.min(width / across, height / down) * zoom));

  let scroller: HTMLElement;
  let grip: Point | undefined;

  /** Keeps the same spot in the middle. */
  async function zoomBy(factor: number): Promise<void> {
    const x = (scroller.scrollLeft + scroller.clientWidth / 2) / scroller.scrollWidth;
    const y = (scroller.scrollTop + scroller.clientHeight / 2) / scroller.scrollHeight;
    zoom *= factor;
    await tick();
    scroller.scrollTo(
      x * scroller.scrollWidth - scroller.clientWidth / 2,
      y * scroller.scrollHeight - scroller.clientHeight / 2,
    );
  }

  /** Where one finger draws, the browser does not scroll, so two fingers move the sheet. */
  function slide({ touches }: TouchEvent): void {
    const [last, [a, b]] = [grip, touches];
    const isHeld = touches.length === 2 && attributes.tabindex !== undefined;
    grip = isHeld ? { x: (a.clientX + b.clientX) / 2, y: (a.clientY + b.clientY) / 2 } : undefined;
    if (last && grip) scroller.scrollBy(last.x - grip.x, last.y - grip.y);
  }
</script>

<div class="desk" bind:offsetWidth={width} bind:offsetHeight={height}>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_static_element_interactions -->
  <div
    class="scroller"
    bind:this={scroller}
    ontouchstart={slide}
    ontouchmove={slide}
    ontouchend={slide}
    tabindex={zoom > 1 && attributes.tabindex === undefined ? 0 : undefined}
  >
    <svg
      viewBox="{frame.x - margin} {frame.y - margin} {across} {down}"
      width={Math.floor(across * k)}
      height={Math.floor(down * k)}
      role="img"
      {...attributes}
    >
      <filter id="{id}-torn">
        <feTurbulence baseFrequency={0.045 * k} numOctaves="3" type="fractalNoise" />
        <feDisplacementMap in="SourceGraphic" scale={12 / k} xChannelSelector="R" yChannelSelector="G" />
      </filter>
      <radialGradient id="{id}-aged" r="75%">
        <stop offset="0.55" stop-color="#f3e8cb" /><stop offset="1" stop-color="#d6bb86" />
      </radialGradient>
      <rect
        x={frame.x - 0.8 * margin}
        y={frame.y - 0.8 * margin}
        width={across - 0.4 * margin}
        height={down - 0.4 * margin}
        fill="url(#{id}-aged)"
        filter="url(#{id}-torn)"
      />
      {#if grid && squares}
        <svg {...frame} opacity="0.6"><GridSvg {grid} name="the place" /></svg>
      {:else if !paper.hasPlan}
        <path class="edge" d={outline(paper.hexes)} />
      {/if}
      {@render under?.()}
      <Figures {drawings} {paper} {k} {picked} />
      {@render children?.()}
    </svg>
  </div>
  <div class="cluster zoom">
    <Button small aria-label="Enlarge" disabled={zoom >= MOST_ZOOM} onclick={() => zoomBy(2)}>+</Button>
    <Button small aria-label="Shrink" disabled={zoom <= 1} onclick={() => zoomBy(0.5)}>−</Button>
  </div>
</div>

<style>
  .desk {
    position: relative;
    height: 100%;
    background: #5b4630;
  }
  .scroller {
    position: absolute;
    inset: 0;
    display: grid;
    overflow: auto;
  }
  .scroller > svg {
    max-width: none;
    margin: auto;
    stroke-linecap: round;
    stroke-linejoin: round;
    user-select: none;
  }
  .scroller > svg[tabindex] {
    outline-offset: -3px;
    cursor: crosshair;
    touch-action: none;
  }
  .edge {
    fill: none;
    stroke: #8a745055;
    stroke-dasharray: 1 5;
    vector-effect: non-scaling-stroke;
  }
  .zoom {
    position: absolute;
    right: 1rem;
    bottom: 1rem;
  }
</style>
