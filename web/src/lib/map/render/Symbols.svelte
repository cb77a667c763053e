<!-- @component Draws icons, and labels over them. Labels keep their size on the screen at any zoom. -->
<script lang="ts">
  import { cssOf } from './labels';
  import type { MapSymbol } from './symbols';

  /** `icons` is the prefix of the ids of the icons' SVG definitions. */
  let {
    withIcons,
    withLabels = [],
    k,
    icons,
  }: { withIcons: MapSymbol[]; withLabels?: MapSymbol[]; k: number; icons: string } = $props();
</script>

{#each withIcons as symbol (symbol.key)}
  <use
    href="#{icons}-{symbol.icon}"
    class={{ faint: symbol.faint }}
    transform="translate({symbol.x} {symbol.y}) scale({symbol.scale / k})"
  />
{/each}
<g transform="scale({1 / k})">
  {#each withLabels as symbol (symbol.key)}
    <text
      class={[symbol.labelStyle, { distant: symbol.faint }]}
      style={cssOf(symbol.labelStyle)}
      x={symbol.x * k + symbol.labelX}
      y={symbol.y * k + symbol.labelY}
      transform={symbol.angle ? `rotate(${symbol.angle} ${symbol.x * k} ${symbol.y * k})` : undefined}
    >
      {symbol.label}
    </text>
  {/each}
</g>

<style>
  .faint {
    opacity: 0.5;
  }
  text {
    text-anchor: middle;
    text-rendering: geometricPrecision;
    fill: #2f2418;
    stroke: #f5ecd5;
    stroke-width: 3px;
    stroke-opacity: 0.88;
    stroke-linejoin: round;
    paint-order: stroke;
  }
  .distant {
    fill: #75623f;
  }
  .area,
  .region {
    fill: #45321a;
    stroke-opacity: 0.75;
  }
  .area.distant,
  .region.distant {
    fill: #7d6844;
    stroke: none;
  }
  .given {
    fill: #5a2d5e;
  }
  .wild {
    fill: #17483f;
  }
  .note {
    fill: #1f4a70;
  }
  .warning {
    fill: #8f2615;
  }
</style>
