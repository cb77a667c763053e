<!-- @component Draws icons, and labels over them. Labels keep their size on the screen at any zoom. -->
<script lang="ts">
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
      x={symbol.x * k}
      y={symbol.y * k + symbol.labelOffset}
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
    font: italic 13px var(--serif);
    text-anchor: middle;
    text-rendering: geometricPrecision;
    fill: #2f2418;
    stroke: #f5ecd5;
    stroke-width: 3px;
    stroke-opacity: 0.88;
    stroke-linejoin: round;
    paint-order: stroke;
  }
  .town {
    font: 700 15px var(--serif);
    font-variant: small-caps;
    letter-spacing: 0.03em;
  }
  .distant {
    fill: #75623f;
  }
  .area,
  .region {
    font: 13px var(--serif);
    text-transform: uppercase;
    letter-spacing: 0.2em;
    fill: #45321a;
    stroke-opacity: 0.75;
  }
  .area.distant,
  .region.distant {
    fill: #7d6844;
    stroke: none;
  }
  .region {
    font-size: 18px;
    letter-spacing: 0.3em;
  }
  .note {
    fill: #1f4a70;
  }
  .warning {
    font-weight: 700;
    fill: #8f2615;
  }
</style>
