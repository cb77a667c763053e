<!--
@component
One group's paths. Each ink covers every block before the next begins, so marks may cross a block's edge.

The paths are mounted by hand. As keyed lists they are some two thousand effects, and checking those
whenever one block comes or goes takes longer than a frame.
-->
<script lang="ts">
  import type { Block } from './blocks';
  import { INKS, type Group } from './draw/inks';

  let { group, blocks }: { group: Group; blocks: Block[] } = $props();

  function mount(root: SVGGElement): void {
    const inks = [...root.children].map((g) => ({ g, ink: g.getAttribute('data-ink')! }));
    let mounted: Record<string, { block: Block; paths: (Element | undefined)[] }> = {};

    function paint(block: Block, before?: (typeof mounted)[string]) {
      return inks.map(({ g, ink }, index) => {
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
        const held = before[block.key];
        mounted[block.key] = held?.block === block ? held : { block, paths: paint(block, held) };
      }
      for (const key in before) if (!mounted[key]) before[key].paths.forEach((path) => path?.remove());
    });
  }
</script>

<g {@attach mount}>
  {#each Object.entries(INKS[group]) as [ink, style] (ink)}
    <!-- With a transform of its own, a browser repaints only the block that is added, and not the whole ink. -->
    <g data-ink={ink} {style} transform="translate(0 0.001)" />
  {/each}
</g>
