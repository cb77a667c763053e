<script lang="ts">
  import { page } from '$app/state';
  import ChartPage from '$lib/charts/ChartPage.svelte';
  import Inventory from '$lib/charts/Inventory.svelte';

  const id = $derived(page.url.searchParams.get('id'));
</script>

{#if id}
  {#key id}<ChartPage {id} />{/key}
{:else}
  <Inventory />
{/if}
