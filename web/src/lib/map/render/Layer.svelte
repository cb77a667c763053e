<!--
@component
The paths of one SVG group. They are ordered by ink and then by block, so a mark can cross a block's edge
without being painted over.
The DOM is updated by hand: keyed `each` blocks would make some two thousand effects, and checking those
whenever a block is added or removed takes longer than a frame.
-->
<script lang="ts">
  import { declared } from '$lib/world/declared/declared.svelte';
  import { tileArt } from '$lib/world/art/tile-art.svelte';
  import type { Block } from './block-cache';
  import { inksOf, type Group } from './inks';

  let { group, blocks }: { group: Group; blocks: Block[] } = $props();

  const inks = $derived(inksOf(group, declared.colours, group === 'terrain' ? tileArt.terrains : undefined));

  function mount(root: SVGGElement): void {
    const groups = [...root.children].map((g) => ({ g, ink: g.getAttribute('data-ink')! }));
    let mounted: Record<string, { block: Block; paths: (Element | undefined)[] }> = {};

    function paint(block: Block, before?: (typeof mounted)[string]) {
      return groups.map(({ g, ink }, index) => {
        const [d, old] = [block.paths.get(ink), before?.paths[index]];
        if (!d) return void old?.remove();
        const path = old ?? g.appendChild(document.createElementNS(root.namespaceURI, 'path'));
        if (d !== before?.block.paths.get(ink)) path.setAttribute('d', d);
        return path;
      });
    }

    $effect(() => {
      const before = mounted;
      mounted = {};
      for (const block of blocks) {
        const previous = before[block.key];
        mounted[block.key] = previous?.block === block ? previous : { block, paths: paint(block, previous) };
      }
      for (const key in before) if (!mounted[key]) before[key].paths.forEach((path) => path?.remove());
    });
  }
</script>

{#key inks}<g {@attach mount}>
    {#each inks as [ink, style] (ink)}
      <!--
    Giving the group a transform makes the browser repaint only the added block, and not the whole group.
    -->
      <g data-ink={ink} {style} transform="translate(0 0.001)" />
    {/each}
  </g>{/key}
