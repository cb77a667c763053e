<!-- @component One group's paths. Each ink covers every block before the next begins, so marks may cross a block's edge. -->
<script lang="ts">
  import type { Block } from './blocks';
  import { INKS, type Group } from './draw/inks';

  let { group, blocks }: { group: Group; blocks: Block[] } = $props();

  const inks = $derived(
    Object.entries(INKS[group])
      .map(([ink, style]) => ({ ink, style, inked: blocks.filter((block) => block.paths.has(ink)) }))
      .filter(({ inked }) => inked.length),
  );
</script>

{#each inks as { ink, style, inked } (ink)}
  <!-- With a transform of its own, a browser repaints only the block that is added, and not the whole ink. -->
  <g data-ink={ink} {style} transform="translate(0 0.001)">
    {#each inked as block (block.key)}<path d={block.paths.get(ink)} />{/each}
  </g>
{/each}
