<script lang="ts">
  import { query } from '$lib/api';
  import Desk from '$lib/master/Desk.svelte';
  import { Truth } from '$lib/master/operations';
  import { Async } from '$lib/ui';

  const truth = query(Truth);
</script>

<svelte:head><title>Game master · Fogline</title></svelte:head>

<h1 class="visually-hidden">Game master</h1>
<Async of={truth}>
  {#snippet children({ admin })}<Desk truthId={admin.truth.id} />{/snippet}
</Async>
