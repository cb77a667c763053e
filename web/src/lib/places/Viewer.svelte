<!-- @component A place's picture or plan, at four zoom levels, with its tokens. -->
<script lang="ts">
  import { picture } from '$lib/api';
  import type { Point } from '$lib/map/hexes';
  import { Async, Button, label } from '$lib/ui';
  import { Lens } from './lens.svelte';
  import { imageAt, isEncounter, levelAt, scalesOf, ZOOMS } from './levels';
  import type { Place, Token } from './operations';
  import Piece from './Piece.svelte';
  import Plan from './Plan.svelte';

  interface Props {
    place: Place;
    /** Given to the game master. */
    onadd?: (at: Point) => void;
    onedit?: (token: Token) => void;
    onmove?: (token: Token, to: Point) => Promise<unknown>;
  }

  let { place, onadd, onedit, onmove }: Props = $props();
  const STEP = 60;
  const LABELS_FROM = 560;
  const help = $props.id();

  // One shape for every level, so that tokens keep their spots.
  const shape = $derived(place.images?.at(-1) ?? place.grid ?? { width: 4, height: 3 });
  const scales = $derived(scalesOf(place));
  const lens = new Lens(
    () => shape.width / shape.height,
    () => [scales[0], scales[3] * 2],
  );
  const level = $derived(levelAt(place, lens.view.k));
  const url = $derived(imageAt(place, level)?.url);
  const image = picture(() => url);
  const tokens = $derived(place.tokens?.filter((token) => ZOOMS.indexOf(token.zoom) <= level) ?? []);
  const nearer = $derived((place.tokens?.length ?? 0) - tokens.length);

  function steer(event: KeyboardEvent) {
    const { x, y, k } = lens.view;
    const [across, down] = [STEP / lens.sheet.width, STEP / lens.sheet.height];
    const change = {
      ArrowLeft: { x: x - across },
      ArrowRight: { x: x + across },
      ArrowUp: { y: y - down },
      ArrowDown: { y: y + down },
      '+': { k: k * Math.SQRT2 },
      '=': { k: k * Math.SQRT2 },
      '-': { k: k / Math.SQRT2 },
    }[event.key];
    if (!change || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    lens.look(change);
  }

  function add(event: MouseEvent & { currentTarget: HTMLElement }) {
    const { left, top } = event.currentTarget.getBoundingClientRect();
    if (event.shiftKey) onadd?.(lens.pointAt({ x: event.clientX - left, y: event.clientY - top }));
  }
</script>

<div class="viewer" bind:clientWidth={lens.width} bind:clientHeight={lens.height}>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
  <div
    class="frame"
    role="application"
    aria-label={place.name}
    aria-describedby={help}
    tabindex="0"
    onkeydown={steer}
    onclick={add}
    {@attach lens.gestures}
  >
    <div
      class="sheet"
      style:left="{lens.sheet.left}px"
      style:top="{lens.sheet.top}px"
      style:width="{lens.sheet.width}px"
      style:height="{lens.sheet.height}px"
    >
      {#if url}
        <Async of={image}><img src={image.data} alt="Picture of {place.name}" draggable="false" /></Async>
      {:else if place.grid}
        <Plan grid={place.grid} name={place.name} />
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
          <Button small aria-pressed={level === index} onclick={() => lens.look({ k: scales[index] })}>
            {label(zoom)}
          </Button>
        {/each}
      </div>
    {/if}
    {#if onadd}<Button small onclick={() => onadd(lens.pointAt({ x: lens.width / 2, y: lens.height / 2 }))}>
        Add a token
      </Button>{/if}
    {#if nearer}<span class="tag" role="status">{nearer} more nearer in</span>{/if}
  </div>
  {#each tokens as token (token.id)}
    <Piece {token} {lens} labelled={lens.sheet.width > LABELS_FROM} {onedit} {onmove} />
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
  .sheet {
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
  .sheet p {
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
