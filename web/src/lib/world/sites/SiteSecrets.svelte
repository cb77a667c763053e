<!-- @component For the truth's inspector: what players cannot tell of a site. -->
<script lang="ts">
  import { query } from '$lib/api';
  import { coordsOf, type Hex } from '$lib/map/hexes';
  import { TrueSite } from './operations';

  let { hex }: { hex: Hex } = $props();
  const found = query(TrueSite, () => coordsOf(hex));
  const site = $derived(found.data?.admin.site);
</script>

{#if site?.concealed}<p><span class="tag">Concealed</span> Only exploring finds it.</p>{/if}
{#if site?.sealed}<p><span class="tag">Sealed</span> No one can go in on this hex.</p>{/if}
