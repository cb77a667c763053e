<script lang="ts">
  import { page } from '$app/state';
  import PlacePage from '$lib/places/PlacePage.svelte';
</script>

<PlacePage id={page.params.id} />
