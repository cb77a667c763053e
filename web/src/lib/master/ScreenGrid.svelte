<!-- @component A grid that is fixed to the screen, as on a table's mat: the map slides and zooms beneath it. -->
<script lang="ts">
  /** `cell` is the distance between a cell's opposite sides, in pixels. */
  let { shape, cell }: { shape: 'hex' | 'square'; cell: number } = $props();

  const id = $props.id();
  // A hex's side length. A line on the pattern's edge is clipped to half its width, so both edges draw it.
  const side = $derived(cell / Math.sqrt(3));
  const tile = $derived(
    shape === 'square'
      ? { width: cell, d: `M0 0H${cell}V${cell}H0Z` }
      : {
          width: 3 * side,
          d: `M0 ${cell / 2}L${side / 2} 0h${side}L${2 * side} ${cell / 2}L${1.5 * side} ${cell}h${-side}ZM${2 * side} ${cell / 2}h${side}`,
        },
  );
</script>

<svg role="img" aria-label="A {shape} grid, fixed to the screen">
  <pattern {id} width={tile.width} height={cell} patternUnits="userSpaceOnUse"><path d={tile.d} /></pattern>
  <rect width="100%" height="100%" fill="url(#{id})" />
</svg>

<style>
  svg {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    pointer-events: none;
  }
  path {
    fill: none;
    stroke: #1d2c3a;
    stroke-opacity: 0.55;
  }
</style>
