<script lang="ts">
  import { page } from '$app/state';
  import Inventory from '$lib/charts/Inventory.svelte';
  import OpenChart from '$lib/charts/OpenChart.svelte';

  const id = $derived(page.url.searchParams.get('id'));
</script>

{#if id}
  {#key id}<OpenChart {id} />{/key}
{:else}
  <Inventory />
{/if}
