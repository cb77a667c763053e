<script lang="ts">
  import { query } from '$lib/api';
  import { Truth } from '$lib/master/operations';
  import Workspace from '$lib/master/Workspace.svelte';
  import { Async } from '$lib/ui';

  const truth = query(Truth);
</script>

<svelte:head><title>Game master · Fogline</title></svelte:head>

<h1 class="visually-hidden">Game master</h1>
<Async of={truth}>
  {#snippet children({ admin })}<Workspace truthId={admin.truth.id} />{/snippet}
</Async>
