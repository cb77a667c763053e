<!-- @component The map's SVG, at one scale. To pan, its parent moves the whole element. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { centerOf, type Hex } from '../hexes';
  import type { MapPath } from '../types';
  import { clamp, NEAR_SCALE, type Size } from '../viewport';
  import type { Block } from './block-cache';
  import { ICONS } from './icons';
  import { INK, PAPER } from './inks';
  import Layer from './Layer.svelte';
  import { curve, outline, svgPoint } from './paths';
  import type { MapSymbol } from './symbols';
  import Symbols from './Symbols.svelte';

  interface Props {
    k: number;
    bounds: Size;
    blocks: Block[];
    symbols: MapSymbol[];
    selected: readonly Hex[];
    paths: readonly MapPath[];
    /** Hexes from which the fog is fading. */
    revealed: Hex[];
    /** Hexes that a search found. */
    found: readonly Hex[];
    cursor?: Hex;
    position?: Hex | null;
    children: Snippet;
  }

  let { k, bounds, blocks, symbols, selected, paths, revealed, found, cursor, position, children }: Props =
    $props();

  const icons = $props.id();
  const inGroup = (group: MapSymbol['group']) =>
    symbols.filter((symbol) => symbol.icon && symbol.group === group);
  const ways = $derived(
    (['charted', 'past', 'route', 'plan'] as const).flatMap((style) => {
      const lines = paths.filter((path) => (path.style ?? 'route') === style && path.hexes.length > 1);
      return lines.length
        ? [{ style, d: lines.map((path) => curve(path.hexes.map(centerOf))).join('') }]
        : [];
    }),
  );
  const selection = $derived(outline(selected));
  // Line weight changes in steps, because each change restyles every path.
  const weight = $derived(k >= NEAR_SCALE ? 1 : k >= 0.3 ? 1.8 : 3.2);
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
      {#key revealed}
        {#if revealed.length}<path class="lifting" d={outline(revealed)} fill={PAPER} />{/if}
      {/key}
    </g>
    <g id="sites">
      <Layer group="sites" {blocks} />
      <Symbols withIcons={inGroup('sites')} {k} {icons} />
    </g>
    <g id="routes">
      <Layer group="routes" {blocks} />
      {#each ways as { style, d } (style)}
        {#if style !== 'charted'}<path class="line halo" {d} />{/if}
        <path class="line {style}" {d} />
      {/each}
    </g>
    <g id="annotations">
      {@render children()}
      {#if selection}
        <path class="line halo" d={selection} />
        <path class="line selection" d={selection} />
      {/if}
      <Symbols
        withIcons={inGroup('annotations')}
        withLabels={symbols.filter((symbol) => symbol.label)}
        {k}
        {icons}
      />
    </g>
    <g id="ui">
      {#each found as hex, index (index)}
        {const { x, y } = $derived(centerOf(hex))}
        <circle class="line halo" cx={x} cy={y} r={Math.max(19, 9 / k)} />
        <circle class="line found" cx={x} cy={y} r={Math.max(19, 9 / k)} />
      {/each}
      {#if cursor}
        <path class="line halo" d={outline([cursor])} />
        <path class="line cursor" d={outline([cursor])} />
      {/if}
      {#if position}
        <use
          href="#{icons}-position"
          transform="translate({svgPoint(centerOf(position))}) scale({clamp(k, 1, 1.5) / k})"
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
  .charted {
    stroke: #1f4a70;
    stroke-width: 2px;
    stroke-dasharray: 9 4 1 4;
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
  .found {
    stroke: #b5179e;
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
