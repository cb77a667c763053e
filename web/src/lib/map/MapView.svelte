<!--
@component
Any `MapView`: a character's, a chart's, an archive's or the truth. It fills its parent, which must have
a height. It follows the map live, and shows its markers. The types are in `./types`.

Through `bind:this`, `show(hexes)` moves the view and `inspect(hex)` opens the inspector.
-->
<script lang="ts">
  import { session } from '$lib/api';
  import { untrack, type Snippet } from 'svelte';
  import { ADDITIONS } from './additions';
  import { areaAt } from './atlas';
  import { fit, NEAR, pixelOf, pointAt } from './camera';
  import Caption from './Caption.svelte';
  import Controls from './Controls.svelte';
  import Drawing from './Drawing.svelte';
  import { Gestures } from './gestures';
  import { bare, centerOf, COLUMN, hexAt, hexName, hexUnder, holds, ROW, sameHex, widen } from './hexes';
  import { Hover } from './hover.svelte';
  import Inspector from './Inspector.svelte';
  import { KEY_HELP, stepFrom, ZOOM_KEYS } from './keys';
  import './map.css';
  import Notice from './Notice.svelte';
  import { mapScene } from './scene.svelte';
  import { mapSource } from './source.svelte';
  import Tooltip from './Tooltip.svelte';
  import type { Hex, MapAnnotation, MapMarker, MapPath, MapTile, View } from './types';

  interface Props {
    mapId: string;
    /** What to show first, and again whenever its value changes. By default, all that the map knows. */
    focus?: Hex | readonly Hex[] | null;
    /** Hexes to outline. */
    selected?: readonly Hex[];
    /** Lines through hexes. */
    paths?: readonly MapPath[];
    /** A chart's writing. */
    annotations?: readonly MapAnnotation[];
    /** Shades each hex that has a quality by its freshness. */
    heat?: boolean;
    /** Called on a click or Enter. `tile` is undefined on an UNKNOWN hex. */
    onpick?: (hex: Hex, tile: MapTile | undefined) => void;
    /** Bind two maps to one view, and they show the same ground. It may start undefined. */
    view?: View;
    /** Whether picking a hex opens the inspector. */
    inspector?: boolean;
    /** Rendered in the inspector, for the inspected hex. */
    actions?: Snippet<[hex: Hex, tile: MapTile | undefined, markers: MapMarker[]]>;
    /** Rendered in the inspector, above the facts. */
    details?: Snippet<[hex: Hex, tile: MapTile | undefined]>;
    /** Rendered in the tooltip of a hex that has a site or a note. */
    tooltip?: Snippet<[hex: Hex, tile: MapTile | undefined]>;
    /** SVG in the drawing's units (see `centerOf`), of which one takes `k` pixels. */
    drawing?: Snippet<[k: number]>;
    /** Whether a click also centres its hex. Turn it off while clicks paint or select. */
    centerOnPick?: boolean;
    /** Where the map's holder stands. */
    position?: Hex | null;
    /** The map's accessible name. */
    label?: string;
  }

  let {
    mapId,
    focus,
    selected = [],
    paths = [],
    annotations = [],
    heat = false,
    onpick,
    view = $bindable(),
    inspector = true,
    actions,
    details,
    tooltip,
    drawing,
    centerOnPick = true,
    position,
    label = 'Map',
  }: Props = $props();

  const help = $props.id();
  const source = mapSource(() => mapId);
  const hover = new Hover();
  let surface: HTMLElement;
  let gestures: Gestures | undefined;
  let width = $state(0);
  let height = $state(0);
  let grid = $state(true);
  let legend = $state(false);
  let cursor = $state.raw<Hex>();

  const columns = $derived(session.world.columns);
  const rows = $derived(session.world.rows);
  const world = $derived({ left: 0, top: 0, right: columns - 1, bottom: rows - 1 });
  const bounds = $derived({ width: (columns - 1) * COLUMN, height: (rows - 0.5) * ROW });
  const size = $derived({ width, height });
  const k = $derived(view?.k ?? 1);
  const near = $derived(k >= NEAR);

  const scene = mapScene(source, {
    view: () => view,
    size: () => size,
    world: () => world,
    look: () => ({ grid, heat }),
    annotations: () => annotations,
  });
  const span = $derived(scene.span);
  const middle = $derived(span && untrack(() => view && hexUnder(view)));
  const area = $derived(source.atlas && middle ? areaAt(source.atlas, middle) : undefined);
  const cursorTile = $derived(cursor && source.live.tileAt(cursor));
  const markers = $derived(source.markers.filter((marker) => sameHex(marker.hex, cursor)));
  const notesOn = (hex: Hex) =>
    [...source.markers, ...annotations].flatMap((note) => (sameHex(note.hex, hex) && note.text) || []);
  const opened = $derived(source.live.status === 'open');
  const sized = $derived(width > 0 && height > 0);
  const focused = $derived(JSON.stringify([focus ?? []].flat().map(bare)));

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
    ));
    return () => made.stop();
  });
  $effect(() => {
    if (view && sized) gestures?.follow({ ...view });
  });
  $effect(() => {
    const hexes = JSON.parse(focused) as Hex[];
    if (sized) untrack(() => show(hexes));
  });
  $effect(() => {
    if (!opened || !sized || view || focused !== '[]') return;
    void untrack(source.extent).then((hexes) => {
      if (!view) show(hexes.length ? hexes : [hexAt(0, 0), hexAt(columns, rows)]);
    });
  });

  const zoomBy = (factor: number) => view && gestures?.glide({ ...view, k: k * factor });
  const center = (hex: Hex) => gestures?.glide({ ...centerOf(hex), k });

  function pick(hex: Hex): void {
    cursor = hex;
    onpick?.(hex, source.store.tileAt(hex));
  }

  function hexOf({ clientX, clientY }: MouseEvent): Hex | undefined {
    const { left, top } = surface.getBoundingClientRect();
    const hex = view && hexUnder(pointAt(view, size, { x: clientX - left, y: clientY - top }));
    return hex && holds(world, hex) ? hex : undefined;
  }

  function onpointermove(event: PointerEvent): void {
    if (event.buttons || !inspector) hover.end();
    else hover.over(hexOf(event));
  }

  function onclick(event: MouseEvent): void {
    const hex = hexOf(event);
    hover.end();
    if (!hex) return;
    if (centerOnPick) center(hex);
    pick(hex);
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
      if (holds(world, here)) pick(here);
    } else if (event.key === 'Escape' && cursor) cursor = undefined;
    else return;
    event.preventDefault();
  }

  function closeInspector(): void {
    cursor = undefined;
    surface.focus();
  }
</script>

<div class="map" bind:clientWidth={width} bind:clientHeight={height}>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
  <div
    class="surface"
    role="application"
    tabindex="0"
    aria-label={label}
    aria-describedby={help}
    aria-busy={!view || source.live.status === 'opening' || source.live.busy}
    bind:this={surface}
    {onclick}
    {onkeydown}
    {onpointermove}
    onpointerleave={() => hover.over()}
  >
    {#if view}
      <div
        class="sheet"
        style:transform="translate({Math.round(width / 2 - view.x * k)}px, {Math.round(
          height / 2 - view.y * k,
        )}px)"
      >
        <Drawing
          {k}
          {bounds}
          blocks={scene.blocks}
          places={scene.places}
          {selected}
          {paths}
          {cursor}
          {position}
          lifted={source.lifted}
        >
          {#each ADDITIONS as addition (addition)}<addition.drawing {mapId} {k} />{/each}
          {@render drawing?.(k)}
        </Drawing>
      </div>
    {/if}
  </div>
  <p id={help} hidden>{KEY_HELP}</p>
  {#if opened}<Caption {mapId} {area} lifted={source.lifted} />{/if}
  <Controls {k} {heat} bind:grid bind:legend onzoom={zoomBy} />
  <Notice
    status={source.live.status}
    error={source.live.error}
    empty={!source.live.knownChunks.length}
    onretry={source.store.resync}
  />
  {#if hover.hex && view}
    {const hex = $derived(hover.hex)}
    {const tile = $derived(source.live.tileAt(hex))}
    {const notes = $derived(notesOn(hex))}
    {#if tile?.site || notes.length}
      <div role="presentation" onpointerenter={() => hover.stay()} onpointerleave={() => hover.over()}>
        <Tooltip at={pixelOf(view, size, centerOf(hex))} reach={(ROW * k) / 2} within={size} {tile} {notes}>
          {#each ADDITIONS as addition (addition)}<addition.tooltip {mapId} {hex} {tile} />{/each}
          {@render tooltip?.(hex, tile)}
        </Tooltip>
      </div>
    {/if}
  {/if}
  {#if cursor && inspector && opened}
    {const hex = $derived(cursor)}
    <Inspector {mapId} {hex} drawn={cursorTile} notes={notesOn(hex)} onclose={closeInspector}>
      {@render actions?.(hex, cursorTile, markers)}
      {#snippet more()}
        {#each ADDITIONS as addition (addition)}<addition.details {mapId} {hex} tile={cursorTile} />{/each}
        {@render details?.(hex, cursorTile)}
      {/snippet}
    </Inspector>
  {:else}
    <p class="visually-hidden" aria-live="polite">
      {cursor ? `${hexName(cursor)} ${cursorTile?.state ?? 'UNKNOWN'} ${cursorTile?.terrain ?? ''}` : ''}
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
    will-change: transform;
    pointer-events: none;
  }
</style>
