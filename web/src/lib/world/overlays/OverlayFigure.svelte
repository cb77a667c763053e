<!-- @component One overlay on a map, with its name. -->
<svelte:options namespace="svg" />

<script lang="ts">
  import { addLabels } from '$lib/map/render/added-labels.svelte';
  import { labelOf, pathOf, type Figure } from './figures';

  /** `note` follows the name. */
  let { figure, note }: { figure: Figure; note?: string } = $props();
  const d = $derived(pathOf(figure));
  const key = $props.id();
  addLabels(() => {
    const { angle, ...point } = labelOf(figure);
    const text = note ? `${figure.name} (${note})` : figure.name;
    return [{ key, text, point, angle, style: 'overlay', offsets: [-8, 18, -28, 38] }];
  });
</script>

<g>
  <path class="halo" {d} fill={figure.shape === 'REGION' ? figure.color : 'none'} />
  <path class={figure.style.toLowerCase()} {d} fill="none" stroke={figure.color} />
</g>

<style>
  path {
    vector-effect: non-scaling-stroke;
    stroke-width: 2.5px;
  }
  .halo {
    stroke: #fffaea;
    stroke-width: 5px;
    stroke-opacity: 0.6;
    fill-opacity: 0.07;
    fill-rule: evenodd;
  }
  .dashed {
    stroke-dasharray: 9 7;
  }
  .dotted {
    stroke-dasharray: 0.1 7;
    stroke-width: 4px;
  }
</style>
