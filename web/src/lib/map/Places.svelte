<!-- @component Icons, and over them their labels, which keep their size on the screen. -->
<script lang="ts">
  import type { Place } from './places';

  /** `icons` starts the ids of the icons' definitions. */
  let {
    pictured,
    labelled = [],
    k,
    icons,
  }: { pictured: Place[]; labelled?: Place[]; k: number; icons: string } = $props();
</script>

{#each pictured as place (place.key)}
  <use
    href="#{icons}-{place.icon}"
    class={{ faint: place.faint }}
    transform="translate({place.x} {place.y}) scale({place.scale / k})"
  />
{/each}
<g transform="scale({1 / k})">
  {#each labelled as place (place.key)}
    <text class={[place.voice, { distant: place.faint }]} x={place.x * k} y={place.y * k + place.drop}>
      {place.label}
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
