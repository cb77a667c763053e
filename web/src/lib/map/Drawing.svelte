<!-- @component The SVG, at one scale. It knows nothing of panning: its parent moves it whole. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Block } from './blocks';
  import { clamp, NEAR, type Size } from './camera';
  import { ICONS } from './draw/icons';
  import { INK, PAPER } from './draw/inks';
  import { at, curve, outline } from './draw/pen';
  import { centerOf, type Hex } from './hexes';
  import Layer from './Layer.svelte';
  import type { Place } from './places';
  import Places from './Places.svelte';
  import type { MapPath } from './types';

  interface Props {
    k: number;
    bounds: Size;
    blocks: Block[];
    places: Place[];
    selected: readonly Hex[];
    paths: readonly MapPath[];
    /** Hexes from which the fog is fading. */
    lifted: Hex[];
    cursor?: Hex;
    position?: Hex | null;
    children: Snippet;
  }

  let { k, bounds, blocks, places, selected, paths, lifted, cursor, position, children }: Props = $props();

  const icons = $props.id();
  const inGroup = (group: Place['group']) => places.filter((place) => place.icon && place.group === group);
  const ways = $derived(
    (['past', 'route', 'plan'] as const).flatMap((style) => {
      const lines = paths.filter((path) => (path.style ?? 'route') === style && path.hexes.length > 1);
      return lines.length
        ? [{ style, d: lines.map((path) => curve(path.hexes.map(centerOf))).join('') }]
        : [];
    }),
  );
  const selection = $derived(outline(selected));
  // In steps, since a change of it restyles every path.
  const weight = $derived(k >= NEAR ? 1 : k >= 0.3 ? 1.8 : 3.2);
</script>

<svg
  width={bounds.width * k}
  height={bounds.height * k}
  aria-hidden="true"
  style:--weight={weight}
  style:--seam="{weight}px"
>
  <defs>
    {#each Object.entries(ICONS) as [name, parts] (name)}
      <g id="{icons}-{name}" stroke={INK} stroke-width="0.9">
        {#each parts as [d, fill] (d)}<path {d} {fill} />{/each}
      </g>
    {/each}
  </defs>
  <g transform="scale({k})">
    <path class="frame" d="M-34-32H{bounds.width + 34}V{bounds.height + 32}H-34Z" fill={PAPER} />
    <g id="terrain"><Layer group="terrain" {blocks} /></g>
    <g id="stale-overlay"><Layer group="stale-overlay" {blocks} /></g>
    <g id="fog">
      <Layer group="fog" {blocks} />
      {#key lifted}
        {#if lifted.length}<path class="lifting" d={outline(lifted)} fill={PAPER} />{/if}
      {/key}
    </g>
    <g id="sites">
      <Layer group="sites" {blocks} />
      <Places pictured={inGroup('sites')} {k} {icons} />
    </g>
    <g id="routes">
      <Layer group="routes" {blocks} />
      {#each ways as { style, d } (style)}
        <path class="line halo" {d} />
        <path class="line {style}" {d} />
      {/each}
    </g>
    <g id="annotations">
      {@render children()}
      {#if selection}
        <path class="line halo" d={selection} />
        <path class="line selection" d={selection} />
      {/if}
      <Places
        pictured={inGroup('annotations')}
        labelled={places.filter((place) => place.label)}
        {k}
        {icons}
      />
    </g>
    <g id="ui">
      {#if cursor}
        <path class="line halo" d={outline([cursor])} />
        <path class="line cursor" d={outline([cursor])} />
      {/if}
      {#if position}
        <use
          href="#{icons}-position"
          transform="translate({at(centerOf(position))}) scale({clamp(k, 1, 1.5) / k})"
        />
      {/if}
    </g>
  </g>
</svg>

<style>
  svg {
    display: block;
    max-width: none;
    overflow: visible;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .line {
    fill: none;
    vector-effect: non-scaling-stroke;
    stroke: #a8321f;
    stroke-width: 3px;
  }
  .frame {
    vector-effect: non-scaling-stroke;
    stroke: #6b5230;
    stroke-width: 2px;
  }
  .halo {
    stroke: #fffaea;
    stroke-width: 6px;
    stroke-opacity: 0.8;
  }
  .plan {
    stroke-dasharray: 8 7;
  }
  .past {
    stroke-dasharray: 0.1 7;
    stroke-width: 3.5px;
  }
  .selection {
    stroke: #1f4a70;
    stroke-width: 2.5px;
    fill: #ffcf4024;
  }
  .cursor {
    stroke: #2f2418;
    stroke-width: 2.5px;
  }
  .lifting {
    opacity: 0;
    animation: lift 1.6s ease-in;
  }
  @keyframes lift {
    from {
      opacity: 1;
    }
  }
  @media (prefers-reduced-motion: reduce) {
    .lifting {
      animation: none;
    }
  }
</style>
