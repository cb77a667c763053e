<!-- @component A token on its place, with the tooltip that offers entry or travel. -->
<script lang="ts">
  import { hexName, type Point } from '$lib/map/hexes';
  import { clamp } from '$lib/map/viewport';
  import { Button, label } from '$lib/ui';
  import { mayTravel, placeLink, travelTo } from './actions';
  import { ICONS } from './icons';
  import type { Token } from './operations';
  import type { PictureViewport } from './viewport.svelte';

  interface Props {
    token: Token;
    viewport: PictureViewport;
    /** How far from its place it is drawn, in pixels. */
    nudge: Point;
    labelled: boolean;
    /** Passed only for the game master. */
    onedit?: (token: Token) => void;
    onmove?: (token: Token, to: Point) => Promise<unknown>;
  }

  let { token, viewport, nudge, labelled, onedit, onmove }: Props = $props();
  const DRAG_THRESHOLD_PX = 5;
  const TOOLTIP_OFFSET_PX = 16;

  let hovered = $state(false);
  let focused = $state(false);
  let dragged = $state.raw<Point>();
  let grabOffset: Point | undefined;
  let width = $state(0);
  let height = $state(0);

  const at = $derived.by(() => {
    const { x, y } = viewport.pixelOf(dragged ?? token);
    return dragged ? { x, y } : { x: x + nudge.x, y: y + nudge.y };
  });
  const open = $derived((hovered || focused) && !dragged);

  function grab(event: PointerEvent & { currentTarget: HTMLElement }) {
    if (!onmove || event.button) return;
    grabOffset = { x: event.clientX - at.x, y: event.clientY - at.y };
    event.currentTarget.setPointerCapture(event.pointerId);
  }

  function drag(event: PointerEvent) {
    if (!grabOffset) return;
    const to = { x: event.clientX - grabOffset.x, y: event.clientY - grabOffset.y };
    if (dragged || Math.hypot(to.x - at.x, to.y - at.y) > DRAG_THRESHOLD_PX) dragged = viewport.pointAt(to);
  }

  async function drop() {
    grabOffset = undefined;
    if (dragged) await onmove?.(token, dragged);
    dragged = undefined;
  }

  function focus() {
    focused = true;
    if (at.x < 0 || at.y < 0 || at.x > viewport.width || at.y > viewport.height)
      viewport.moveTo({ x: token.x, y: token.y });
  }
</script>

<div
  role="presentation"
  class={['anchor', { open }]}
  style:left="{at.x}px"
  style:top="{at.y}px"
  onpointerenter={() => (hovered = true)}
  onpointerleave={() => (hovered = false)}
  onfocusin={focus}
  onfocusout={(event) => (focused = event.currentTarget.contains(event.relatedTarget as Node | null))}
  onkeydown={(event) => event.key === 'Escape' && (hovered = focused = false)}
>
  <button
    type="button"
    class={['token', token.kind.toLowerCase(), { hidden: token.hidden, movable: onmove }]}
    aria-label={token.name}
    aria-expanded={open}
    onclick={(event) => (event.currentTarget.focus(), focus())}
    onpointerdown={grab}
    onpointermove={drag}
    onpointerup={drop}
    onpointercancel={() => (grabOffset = dragged = undefined)}
  >
    <svg viewBox="0 0 24 24"><path d={ICONS.get(token.icon) ?? ICONS.get(token.kind.toLowerCase())} /></svg>
  </button>
  {#if labelled}<span class="name" aria-hidden="true">{token.name}</span>{/if}
  {#if open}
    <div
      class="card stack tip"
      role="group"
      aria-label="About {token.name}"
      tabindex="-1"
      bind:offsetWidth={width}
      bind:offsetHeight={height}
      style:left="{clamp(at.x - width / 2, 4, viewport.width - width - 4) - at.x}px"
      style:top="{at.y - TOOLTIP_OFFSET_PX - height < 4
        ? TOOLTIP_OFFSET_PX - 2
        : 2 - TOOLTIP_OFFSET_PX - height}px"
    >
      <div>
        <h3>{token.name}</h3>
        <p class="muted">{label(token.kind)}{token.hidden ? ', hidden from players' : ''}</p>
      </div>
      {#if token.tooltip}<p class="words">{token.tooltip}</p>{/if}
      <div class="cluster">
        {#if token.link}<Button small variant="primary" href={placeLink(token.link)}>Enter</Button>{/if}
        {#if token.hex && mayTravel()}
          {const hex = $derived(token.hex)}
          <Button small onclick={() => travelTo(hex)}>Travel to {hexName(hex)}</Button>
        {/if}
        {#if onedit}<Button small onclick={() => onedit(token)}>Edit token</Button>{/if}
      </div>
    </div>
  {/if}
</div>

<style>
  .anchor {
    position: absolute;
  }
  .open {
    z-index: 2;
  }
  .token {
    position: absolute;
    display: grid;
    place-items: center;
    width: 30px;
    height: 30px;
    padding: 0;
    border: 2px solid var(--paper-light);
    border-radius: 50%;
    background: var(--water);
    box-shadow:
      0 0 0 1px var(--ink),
      0 2px 5px #0008;
    translate: -50% -50%;
    cursor: pointer;
  }
  .shopkeeper {
    border-radius: 6px;
    background: var(--warn);
  }
  .enemy {
    border-radius: 3px;
    background: var(--bad);
    rotate: 45deg;
    scale: 0.92;
  }
  .enemy svg {
    rotate: -45deg;
  }
  .hidden {
    border-style: dashed;
    opacity: 0.7;
  }
  .movable {
    touch-action: none;
    cursor: grab;
  }
  svg {
    width: 19px;
    fill: none;
    stroke: var(--paper-light);
    stroke-width: 2;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .name {
    position: absolute;
    top: 18px;
    max-width: 11rem;
    padding: 0 0.3rem;
    overflow: hidden;
    border-radius: var(--radius);
    background: #fbf5e6dd;
    font: 600 12px/1.35 var(--serif);
    text-overflow: ellipsis;
    white-space: nowrap;
    translate: -50%;
    pointer-events: none;
  }
  .tip {
    position: absolute;
    gap: 0.4rem;
    width: max-content;
    max-width: 15rem;
    max-height: 16rem;
    padding: 0.6rem 0.75rem;
    overflow: auto;
    font-size: 0.9rem;
    overflow-wrap: anywhere;
  }
  .words {
    font-family: var(--serif);
    white-space: pre-wrap;
  }
</style>
