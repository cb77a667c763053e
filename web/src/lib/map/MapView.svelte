<!--
@component
Any `MapView`: a character's, a chart's, an archive's or the truth. It fills its parent, which must have
a height. It follows the map live, and shows its markers. Its props are in `./props`.

Through `bind:this`, `show(hexes)` moves the view and `inspect(hex)` opens the inspector.
-->
<script lang="ts">
  import { session } from '$lib/api';
  import { untrack } from 'svelte';
  import { ADDITIONS } from './additions';
  import { areaAt } from './atlas';
  import { fit, NEAR, pixelOf, pointAt } from './camera';
  import Caption from './Caption.svelte';
  import Controls from './Controls.svelte';
  import Drawing from './Drawing.svelte';
  import { LEAD } from './facts';
  import { Gestures } from './gestures';
  import { bare, centerOf, COLUMN, hexAt, hexName, hexUnder, holds, ROW, sameHex, widen } from './hexes';
  import Inspector from './Inspector.svelte';
  import { KEY_HELP, MARK_HELP, stepFrom, ZOOM_KEYS } from './keys';
  import './map.css';
  import Notice from './Notice.svelte';
  import { flagAt } from './places';
  import { Pointer } from './pointer.svelte';
  import type { MapProps } from './props';
  import { mapScene } from './scene.svelte';
  import { mapSource } from './source.svelte';
  import Tooltip from './Tooltip.svelte';
  import type { Hex } from './types';

  let {
    mapId,
    focus,
    selected = [],
    paths = [],
    annotations = [],
    heat = false,
    onpick,
    onmark,
    view = $bindable(),
    inspector = true,
    actions,
    details,
    tooltip,
    drawing,
    glass,
    progress = true,
    centerOnPick = true,
    position,
    label = 'Map',
  }: MapProps = $props();

  const help = $props.id();
  const source = mapSource(() => mapId);
  let surface: HTMLElement;
  let gestures: Gestures | undefined;
  let visited: string | undefined;
  let width = $state(0);
  let height = $state(0);
  let grid = $state(true);
  let hidden = $state<Record<string, boolean>>({});
  let cursor = $state.raw<Hex>();

  const columns = $derived(session.world.columns);
  const rows = $derived(session.world.rows);
  const world = $derived({ left: 0, top: 0, right: columns - 1, bottom: rows - 1 });
  const bounds = $derived({ width: (columns - 1) * COLUMN, height: (rows - 0.5) * ROW });
  const size = $derived({ width, height });
  const k = $derived(view?.k ?? 1);
  const near = $derived(k >= NEAR);

  const pointer = new Pointer({
    pointOf({ clientX, clientY }) {
      const { left, top } = surface.getBoundingClientRect();
      return view && pointAt(view, size, { x: clientX - left, y: clientY - top });
    },
    hexAt: (point) => [hexUnder(point)].find((hex) => holds(world, hex)),
    markerAt(point) {
      const id = onmark && flagAt(scene.places, point, k);
      return source.markers.find((marker) => marker.id === id);
    },
    click(hex, event) {
      if (centerOnPick && !(event.shiftKey && onmark)) center(hex);
      pick(hex, event);
    },
    move: source.moveMarker,
  });
  const { hover, carry } = pointer;

  const scene: ReturnType<typeof mapScene> = mapScene(source, {
    view: () => view,
    size: () => size,
    world: () => world,
    look: () => ({ grid, heat }),
    markers: () => carry.among(source.markers),
    annotations: () => annotations,
  });
  const span = $derived(scene.span);
  const middle = $derived(span && untrack(() => view && hexUnder(view)));
  const area = $derived(source.atlas && middle ? areaAt(source.atlas, middle) : undefined);
  const cursorTile = $derived(cursor && source.live.tileAt(cursor));
  const markers = $derived(source.markers.filter((marker) => sameHex(marker.hex, cursor)));
  const notesOn = (hex: Hex) =>
    [...source.markers, ...annotations].flatMap((note) => (sameHex(note.hex, hex) && note.text) || []);
  const isLead = (hex: Hex) => source.live.leads.some((lead) => sameHex(lead, hex));
  const opened = $derived(source.live.status === 'open');
  const sized = $derived(width > 0 && height > 0);
  const focused = $derived(JSON.stringify([focus ?? []].flat().map(bare)));

  const placement = $derived.by(() => {
    const { x, y } = view ? pixelOf(view, size, { x: 0, y: 0 }) : { x: 0, y: 0 };
    return `translate(${Math.round(x)}px, ${Math.round(y)}px) scale(${k / scene.k})`;
  });

  export function show(hexes: Hex | readonly Hex[]): void {
    const all = [hexes].flat();
    if (!all.length) return;
    const fitted = fit(all, size);
    gestures?.glide(all.length === 1 && view && near ? { ...fitted, k } : fitted);
  }

  export function inspect(hex: Hex): void {
    cursor = bare(hex);
    show(hex);
  }

  $effect(() => {
    const made = (gestures = new Gestures(
      surface,
      () => size,
      () => bounds,
      (moved) => (view = moved),
      () => carry.held,
    ));
    return () => made.stop();
  });
  $effect(() => {
    if (view && sized) gestures?.follow({ ...view });
  });
  $effect(() => {
    // A map that was hidden for a while comes back where it was.
    if (sized && focused !== visited) untrack(() => show(JSON.parse((visited = focused))));
  });
  $effect(() => {
    if (!opened || !sized || view || focused !== '[]') return;
    void untrack(source.extent).then((hexes) => {
      if (!view) show(hexes.length ? hexes : [hexAt(0, 0), hexAt(columns, rows)]);
    });
  });

  const zoomBy = (factor: number) => view && gestures?.glide({ ...view, k: k * factor });
  const center = (hex: Hex) => gestures?.glide({ ...centerOf(hex), k });

  function pick(hex: Hex, { shiftKey }: MouseEvent | KeyboardEvent): void {
    if (shiftKey && onmark) return onmark(hex);
    cursor = hex;
    onpick?.(hex, source.store.tileAt(hex));
  }

  function onkeydown(event: KeyboardEvent): void {
    if (!view || event.ctrlKey || event.metaKey || event.altKey) return;
    hover.end();
    const here = cursor && span && holds(widen(span, 10), cursor) ? cursor : hexUnder(view);
    const [next, factor] = [stepFrom(here, event), ZOOM_KEYS[event.key]];
    if (next) {
      if (holds(world, next)) center((cursor = next));
    } else if (factor) zoomBy(factor);
    else if (event.key === 'Enter' || event.key === ' ') {
      if (holds(world, here)) pick(here, event);
    } else if (event.key === 'Escape' && carry.held) pointer.cancel();
    else if (event.key === 'Escape' && cursor) cursor = undefined;
    else return;
    event.preventDefault();
  }

  function closeInspector(): void {
    cursor = undefined;
    surface.focus();
  }
</script>

<div class="map" bind:clientWidth={width} bind:clientHeight={height}>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div
    class={['surface', { movable: pointer.onMarker || carry.held }]}
    role="application"
    tabindex="0"
    aria-label={label}
    aria-describedby={help}
    aria-busy={!view || source.live.status === 'opening' || source.live.busy || scene.busy}
    bind:this={surface}
    {onkeydown}
    {...pointer.handlers}
  >
    {#if view}
      <div class="sheet" style:transform={placement}>
        <Drawing
          k={scene.k}
          {bounds}
          blocks={scene.blocks}
          places={scene.places}
          {selected}
          {paths}
          {cursor}
          {position}
          lifted={source.lifted}
        >
          {#each ADDITIONS.filter(({ name }) => !name || !hidden[name]) as addition (addition)}<addition.drawing
              {mapId}
              k={scene.k}
            />{/each}
          {@render drawing?.(scene.k)}
        </Drawing>
      </div>
    {/if}
  </div>
  {@render glass?.()}
  <p id={help} hidden>{KEY_HELP} {onmark ? MARK_HELP : ''}</p>
  {#if opened}<Caption {mapId} {area} {progress} lifted={source.lifted} />{/if}
  <Controls {k} {heat} bind:grid bind:hidden onzoom={zoomBy} />
  <Notice
    status={source.live.status}
    error={source.live.error}
    empty={!source.live.knownChunks.length}
    onretry={source.store.resync}
  />
  {#if hover.hex && view && inspector}
    {const hex = $derived(hover.hex)}
    {const tile = $derived(source.live.tileAt(hex))}
    {const notes = $derived(notesOn(hex))}
    {#if tile?.site || notes.length || isLead(hex)}
      <div role="presentation" onpointerenter={() => hover.stay()} onpointerleave={() => hover.over()}>
        <Tooltip
          at={pixelOf(view, size, centerOf(hex))}
          reach={(ROW * k) / 2}
          within={size}
          {tile}
          {notes}
          lead={isLead(hex)}
        >
          {#each ADDITIONS as addition (addition)}<addition.tooltip {mapId} {hex} {tile} />{/each}
          {@render tooltip?.(hex, tile)}
        </Tooltip>
      </div>
    {/if}
  {/if}
  {#if cursor && inspector && opened}
    {const hex = $derived(cursor)}
    <Inspector
      {mapId}
      {hex}
      drawn={cursorTile}
      lead={isLead(hex)}
      notes={notesOn(hex)}
      onclose={closeInspector}
    >
      {@render actions?.(hex, cursorTile, markers)}
      {#snippet more()}
        {#each ADDITIONS as addition (addition)}<addition.details {mapId} {hex} tile={cursorTile} />{/each}
        {@render details?.(hex, cursorTile)}
      {/snippet}
    </Inspector>
  {:else}
    <p class="visually-hidden" aria-live="polite">
      {cursor
        ? `${hexName(cursor)} ${cursorTile?.state ?? 'UNKNOWN'} ${cursorTile?.terrain ?? ''} ${isLead(cursor) ? LEAD : ''}`
        : ''}
    </p>
  {/if}
</div>

<style>
  .map {
    position: relative;
    width: 100%;
    height: 100%;
    min-height: 240px;
    overflow: clip;
    container: map / size;
    isolation: isolate;
    background: #d9c9a4;
    color: #3d3023;
  }
  .surface {
    position: absolute;
    inset: 0;
    overflow: clip;
    outline: none;
    cursor: grab;
    touch-action: none;
    user-select: none;
  }
  .surface:active {
    cursor: grabbing;
  }
  .surface.movable {
    cursor: move;
  }
  .surface:focus-visible::after {
    content: '';
    position: absolute;
    inset: 0;
    border: 3px solid #1f4a70;
  }
  /* An opaque layer is the cheapest to move. */
  .sheet {
    position: absolute;
    margin: -200px;
    padding: 200px;
    contain: paint;
    background: #d9c9a4;
    transform-origin: 200px 200px;
    will-change: transform;
    pointer-events: none;
  }
</style>
