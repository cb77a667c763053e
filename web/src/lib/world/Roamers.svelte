<!-- @component For the truth's inspector, whose own list has roaming creatures at their dens. -->
<script lang="ts">
  import { graphql, poll, query } from '$lib/api';
  import { coordsOf, type Hex } from '$lib/map/hexes';
  import { label } from '$lib/ui';

  let { hex }: { hex: Hex } = $props();

  const CreaturesNow = graphql(`
    query CreaturesNow($q: Int!, $r: Int!) {
      admin {
        creatures(q: $q, r: $r) {
          kind
          density
        }
      }
    }
  `);
  const found = query(CreaturesNow, () => coordsOf(hex));
  poll(found);
  const here = $derived(
    found.data?.admin.creatures.map((it) => `${it.kind}, ${label(it.density).toLowerCase()}`),
  );
</script>

{#if here}<p><span class="tag">Here now</span> {here.join('; ') || 'No creatures'}</p>{/if}
