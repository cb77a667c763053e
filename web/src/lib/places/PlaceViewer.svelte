<!-- @component A place's picture or generated grid, at four zoom levels, with its tokens. -->
<script lang="ts">
  import { picture, withoutPrefix } from '$lib/api';
  import type { Point } from '$lib/map/hexes';
  import { Async, Button, label } from '$lib/ui';
  import { tileArt } from '$lib/world/art/tile-art.svelte';
  import { freeSpot, nudges } from './free-spot';
  import GridSvg from './GridSvg.svelte';
  import { imageAt, isEncounter, levelAt, scalesOf, ZOOMS } from './levels';
  import type { Place, Token } from './operations';
  import PlaceToken from './PlaceToken.svelte';
  import { PictureViewport } from './viewport.svelte';

  interface Props {
    place: Pick<Place, 'kind' | 'name' | 'images' | 'grid' | 'tokens'>;
    /** Passed only for the game master. */
    onadd?: (at: Point) => void;
    onedit?: (token: Token) => void;
    onmove?: (token: Token, to: Point) => Promise<unknown>;
  }

  let { place, onadd, onedit, onmove }: Props = $props();
  const STEP = 60;
  const MIN_WIDTH_FOR_LABELS = 560;
  const help = $props.id();

  const scales = $derived(scalesOf(place));
  const viewport: PictureViewport = new PictureViewport(
    () => shape.width / shape.height,
    () => [scales[0], scales[3] * 2],
  );
  const level = $derived(levelAt(place, viewport.position.k));
  // Each level keeps its own picture's shape. A token's position is a share of it, so it fits any.
  const shape = $derived(imageAt(place, level) ?? place.grid ?? { width: 4, height: 3 });
  const url = $derived(imageAt(place, level)?.url);
  const image = picture(() => url && withoutPrefix(url));
  const tokens = $derived(place.tokens?.filter((token) => ZOOMS.indexOf(token.zoom) <= level) ?? []);
  const across = $derived(viewport.pictureBox.width);
  const apart = $derived(nudges(tokens, across, (across * shape.height) / shape.width));
  const nearer = $derived((place.tokens?.length ?? 0) - tokens.length);

  function onKey(event: KeyboardEvent) {
    const { x, y, k } = viewport.position;
    const [east, south] = [STEP / viewport.pictureBox.width, STEP / viewport.pictureBox.height];
    const change = {
      ArrowLeft: { x: x - east },
      ArrowRight: { x: x + east },
      ArrowUp: { y: y - south },
      ArrowDown: { y: y + south },
      '+': { k: k * Math.SQRT2 },
      '=': { k: k * Math.SQRT2 },
      '-': { k: k / Math.SQRT2 },
    }[event.key];
    if (!change || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    viewport.moveTo(change);
  }

  function add(event: MouseEvent & { currentTarget: HTMLElement }) {
    const { left, top } = event.currentTarget.getBoundingClientRect();
    if (event.shiftKey) onadd?.(viewport.pointAt({ x: event.clientX - left, y: event.clientY - top }));
  }
</script>

<div class="viewer" bind:clientWidth={viewport.width} bind:clientHeight={viewport.height}>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
  <div
    class="frame"
    role="application"
    aria-label={place.name}
    aria-describedby={help}
    tabindex="0"
    onkeydown={onKey}
    onclick={add}
    {@attach viewport.gestures}
  >
    <div
      class="picture"
      style:left="{viewport.pictureBox.left}px"
      style:top="{viewport.pictureBox.top}px"
      style:width="{viewport.pictureBox.width}px"
      style:height="{viewport.pictureBox.height}px"
    >
      {#if url}
        <Async of={image}><img src={image.data} alt="Picture of {place.name}" draggable="false" /></Async>
      {:else if place.grid}
        <GridSvg grid={place.grid} name={place.name} />
      {:else}
        <p>There is no picture of this place yet.</p>
      {/if}
    </div>
  </div>
  <p id={help} hidden>Arrow keys move, plus and minus zoom, and Tab goes from token to token.</p>
  <div class="cluster levels">
    {#if !isEncounter(place)}
      <div class="cluster" role="group" aria-label="Zoom level">
        {#each ZOOMS as zoom, index (zoom)}
          <Button small aria-pressed={level === index} onclick={() => viewport.moveTo({ k: scales[index] })}>
            {label(zoom)}
          </Button>
        {/each}
      </div>
    {/if}
    {#if onadd}<Button small onclick={() => onadd(freeSpot(place.tokens, viewport.position))}>
        Add a token
      </Button>{/if}
    {#if place.grid && !url && tileArt.sheet?.squares.length}
      <Button small aria-pressed={tileArt.shown} onclick={() => (tileArt.shown = !tileArt.shown)}>
        Tile art
      </Button>
    {/if}
    {#if nearer}<span class="tag" role="status">{nearer} more nearer in</span>{/if}
  </div>
  {#each tokens as token, index (token.id)}
    <PlaceToken
      {token}
      {viewport}
      nudge={apart[index]}
      labelled={viewport.pictureBox.width > MIN_WIDTH_FOR_LABELS}
      {onedit}
      {onmove}
    />
  {/each}
</div>

<style>
  .viewer {
    position: relative;
    height: 100%;
    overflow: clip;
    background: #4a3c2c;
  }
  .frame {
    --focus: var(--brass);
    position: absolute;
    inset: 0;
    outline-offset: -3px;
    touch-action: none;
    user-select: none;
    cursor: grab;
  }
  .picture {
    position: absolute;
    background: var(--paper);
    box-shadow:
      0 0 0 3px var(--paper-dark),
      0 0 0 4px var(--ink),
      0 6px 24px #0008;
  }
  img {
    display: block;
    width: 100%;
    height: 100%;
  }
  .picture p {
    padding: 3rem 1rem;
    color: var(--ink-soft);
    font: italic 1.05rem var(--serif);
    text-align: center;
  }
  .levels {
    position: absolute;
    z-index: 1;
    bottom: 0.6rem;
    left: 0.6rem;
  }
  [role='group'] {
    gap: 2px;
  }
</style>
