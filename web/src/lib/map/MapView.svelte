<!--
@component
Shows any map: a character's, a chart's, an archive's or the truth. It fills its parent, which must have a
height. It updates as the map changes, and shows its markers. Its props are in `./props`.
Through `bind:this`, `show(hexes)` moves the viewport, `inspect(hex)` opens the inspector, and `takeFocus()` readies it for keys.
-->
<script lang="ts">
  import { keepDraft, session } from '$lib/api';
  import { declared } from '$lib/world/declared/declared.svelte';
  import { tileArt } from '$lib/world/art/tile-art.svelte';
  import { untrack } from 'svelte';
  import { EXTENSIONS } from './extensions';
  import { areaAt } from './data/atlas';
  import { ART_SCALE, fit, NEAR_SCALE, pixelOf, pointAt } from './viewport';
  import Caption from './Caption.svelte';
  import Controls from './Controls.svelte';
  import MapSvg from './render/MapSvg.svelte';
  import { LEAD_TEXT } from './facts';
  import { Gestures } from './input/gestures';
  import {
    coordsOf,
    centerOf,
    COLUMN_WIDTH,
    hexAt,
    hexName,
    hexUnder,
    contains,
    ROW_HEIGHT,
    sameHex,
    expand,
  } from './hexes';
  import Inspector from './Inspector.svelte';
  import { KEY_HELP, MARK_HELP, stepFrom, ZOOM_KEYS } from './input/keyboard';
  import './map.css';
  import StatusMessage from './StatusMessage.svelte';
  import { flagAt } from './render/symbols';
  import { Pointer } from './input/pointer.svelte';
  import type { MapProps } from './props';
  import { mapRenderer } from './render/renderer.svelte';
  import { mapSource } from './data/source.svelte';
  import Hovered from './Hovered.svelte';
  import Find from './find/Find.svelte';
  import { collectLabels } from './render/added-labels.svelte';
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
    viewport = $bindable(),
    inspector = true,
    actions,
    details,
    tooltip,
    drawing,
    screenLayer,
    switches,
    progress = true,
    centerOnPick = true,
    position,
    label = 'Map',
  }: MapProps = $props();

  const help = $props.id();
  const source = mapSource(() => mapId);
  let surface: HTMLElement;
  let gestures: Gestures | undefined;
  let lastFocus: string | undefined;
  let width = $state(0);
  let height = $state(0);
  let grid = $state(true);
  let wild = $state(false);
  let hidden = $state<Record<string, boolean>>({});
  keepDraft(
    'map switches',
    () => ({ grid, wild, hidden }),
    (kept) => ({ grid, wild, hidden } = kept),
  );
  let found = $state.raw<Hex[]>([]);
  let cursor = $state.raw<Hex>();

  const columns = $derived(session.world.columns);
  const rows = $derived(session.world.rows);
  const world = $derived({ left: 0, top: 0, right: columns - 1, bottom: rows - 1 });
  const bounds = $derived({ width: (columns - 1) * COLUMN_WIDTH, height: (rows - 0.5) * ROW_HEIGHT });
  const size = $derived({ width, height });
  const k = $derived(viewport?.k ?? 1);
  const near = $derived(k >= NEAR_SCALE);
  const art = $derived(k >= ART_SCALE && tileArt.terrains.size ? tileArt.terrains : undefined);
  const uncertainBelow = $derived(session.world.uncertainBelow);

  const pointer = new Pointer({
    pointOf({ clientX, clientY }) {
      const { left, top } = surface.getBoundingClientRect();
      return viewport && pointAt(viewport, size, { x: clientX - left, y: clientY - top });
    },
    hexAt: (point) => [hexUnder(point)].find((hex) => contains(world, hex)),
    markerAt(point) {
      const id = onmark && flagAt(renderer.symbols, point, k);
      return source.markers.find((marker) => marker.id === id);
    },
    click(hex, event) {
      if (centerOnPick && !(event.shiftKey && onmark)) center(hex);
      pick(hex, event);
    },
    move: source.moveMarker,
  });
  const { hover, drag } = pointer;

  const renderer: ReturnType<typeof mapRenderer> = mapRenderer(source, {
    viewport: () => viewport,
    size: () => size,
    world: () => world,
    labels: collectLabels(),
    options: () => ({ grid, heat, wild, colours: declared.colours, art, uncertainBelow }),
    markers: () => drag.applyTo(source.markers),
    annotations: () => annotations,
  });
  const range = $derived(renderer.range);
  const middle = $derived(range && untrack(() => viewport && hexUnder(viewport)));
  const area = $derived(source.atlas && middle ? areaAt(source.atlas, middle) : undefined);
  const cursorTile = $derived(cursor && source.live.tileAt(cursor));
  const markers = $derived(source.markers.filter((marker) => sameHex(marker.hex, cursor)));
  const notesOn = (hex: Hex) =>
    [...source.markers, ...annotations].flatMap((note) => (sameHex(note.hex, hex) && note.text) || []);
  const isLead = (hex: Hex) => source.live.leads.some((lead) => sameHex(lead, hex));
  const opened = $derived(source.live.status === 'open');
  const hasSize = $derived(width > 0 && height > 0);
  const focusKey = $derived(JSON.stringify([focus ?? []].flat().map(coordsOf)));

  const placement = $derived.by(() => {
    const { x, y } = viewport ? pixelOf(viewport, size, { x: 0, y: 0 }) : { x: 0, y: 0 };
    return `translate(${Math.round(x)}px, ${Math.round(y)}px) scale(${k / renderer.k})`;
  });

  export function show(hexes: Hex | readonly Hex[]): void {
    const all = [hexes].flat();
    if (!all.length) return;
    const fitted = fit(all, size);
    gestures?.animateTo(all.length === 1 && viewport && near ? { ...fitted, k } : fitted);
  }

  export function inspect(hex: Hex): void {
    cursor = coordsOf(hex);
    show(hex);
  }

  export const takeFocus = () => surface.focus();

  function haystack() {
    const near = position ?? hexUnder(viewport ?? { x: 0, y: 0 });
    return { mapId, near, atlas: source.atlas, markers: source.markers };
  }

  function onfound(hexes: Hex[], moves = true): void {
    found = hexes;
    if (moves) show(hexes.slice(0, 3));
  }

  $effect(() => {
    const created = (gestures = new Gestures(
      surface,
      () => size,
      () => bounds,
      (moved) => (viewport = moved),
      () => drag.active,
    ));
    return () => created.stop();
  });
  $effect(() => {
    if (viewport && hasSize) gestures?.syncTo({ ...viewport });
  });
  $effect(() => {
    // Move only when `focus` changes, so that a map that is hidden and shown again keeps its position.
    if (hasSize && focusKey !== lastFocus) untrack(() => show(JSON.parse((lastFocus = focusKey))));
  });
  $effect(() => {
    if (!opened || !hasSize || viewport || focusKey !== '[]') return;
    void untrack(source.extent).then((hexes) => {
      if (!viewport) show(hexes.length ? hexes : [hexAt(0, 0), hexAt(columns, rows)]);
    });
  });

  const zoomBy = (factor: number) => viewport && gestures?.animateTo({ ...viewport, k: k * factor });
  const center = (hex: Hex) => gestures?.animateTo({ ...centerOf(hex), k });

  function pick(hex: Hex, { shiftKey }: MouseEvent | KeyboardEvent): void {
    if (shiftKey && onmark) return onmark(hex);
    cursor = hex;
    onpick?.(hex, source.cache.tileAt(hex));
  }

  function onkeydown(event: KeyboardEvent): void {
    if (!viewport || event.ctrlKey || event.metaKey || event.altKey) return;
    hover.end();
    const here = cursor && range && contains(expand(range, 10), cursor) ? cursor : hexUnder(viewport);
    const [next, factor] = [stepFrom(here, event), ZOOM_KEYS[event.key]];
    if (next) {
      if (contains(world, next)) center((cursor = next));
    } else if (factor) zoomBy(factor);
    else if (event.key === 'Enter' || event.key === ' ') {
      if (contains(world, here)) pick(here, event);
    } else if (event.key === 'Escape' && drag.active) pointer.cancel();
    else if (event.key === 'Escape' && cursor && inspector) cursor = undefined;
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
    class={['surface', { movable: pointer.onMarker || drag.active }]}
    role="application"
    tabindex="0"
    aria-label={label}
    aria-describedby={help}
    aria-busy={!viewport || source.live.status === 'opening' || source.live.busy || renderer.busy}
    bind:this={surface}
    {onkeydown}
    {...pointer.handlers}
  >
    {#if viewport}
      <div class="panned" style:transform={placement}>
        <MapSvg
          k={renderer.k}
          {bounds}
          blocks={renderer.blocks}
          symbols={renderer.symbols}
          {selected}
          {paths}
          {found}
          {cursor}
          {position}
          revealed={source.revealed}
        >
          {#each EXTENSIONS.filter(({ name }) => !name || !hidden[name]) as extension (extension)}<extension.drawing
              {mapId}
              k={renderer.k}
            />{/each}
          {@render drawing?.(renderer.k)}
        </MapSvg>
      </div>
    {/if}
  </div>
  {@render screenLayer?.()}
  <p id={help} hidden>{KEY_HELP} {onmark ? MARK_HELP : ''}</p>
  {#if opened}
    <div class="corner">
      <Caption {mapId} {area} {progress} revealed={source.revealed} />
      <Find {haystack} {onfound} onshow={inspect} />
    </div>
  {/if}
  <Controls {k} {heat} bind:grid bind:wild bind:hidden {switches} onzoom={zoomBy} />
  <StatusMessage
    status={source.live.status}
    error={source.live.error}
    empty={!source.live.knownChunks.length}
    onretry={source.cache.resync}
  />
  {#if hover.hex && viewport && inspector}
    {const hex = $derived(hover.hex)}
    <Hovered
      {mapId}
      {hex}
      {hover}
      {viewport}
      {size}
      tile={source.live.tileAt(hex)}
      notes={notesOn(hex)}
      lead={isLead(hex)}
      {tooltip}
    />
  {/if}
  {#if cursor && inspector && opened}
    {const hex = $derived(cursor)}
    {#key declared.readable}<Inspector
        fields={declared.readable}
        {mapId}
        {hex}
        drawn={cursorTile}
        lead={isLead(hex)}
        notes={notesOn(hex)}
        onclose={closeInspector}
      >
        {@render actions?.(hex, cursorTile, markers)}
        {#snippet more()}
          {#each EXTENSIONS as extension (extension)}<extension.details
              {mapId}
              {hex}
              tile={cursorTile}
            />{/each}
          {@render details?.(hex, cursorTile)}
        {/snippet}
      </Inspector>{/key}
  {:else}
    <p class="visually-hidden" aria-live="polite">
      {cursor
        ? `${hexName(cursor)} ${cursorTile?.state ?? 'UNKNOWN'} ${declared.terrain(cursorTile?.terrainKind)?.name ?? cursorTile?.terrain ?? ''} ${isLead(cursor) ? LEAD_TEXT : ''}`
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
  .corner {
    position: absolute;
    inset: 12px 12px 62px;
    display: flex;
    flex-direction: column;
    align-items: flex-start;
    gap: 6px;
    pointer-events: none;
  }
  /* An opaque layer is the cheapest to move. */
  .panned {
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
