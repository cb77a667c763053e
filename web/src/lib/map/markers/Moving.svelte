<!-- @component Shown while the next pick moves a marker. -->
<script lang="ts">
  import { Button } from '$lib/ui';

  let { oncancel }: { oncancel: () => void } = $props();
</script>

<svelte:window onkeydown={({ key }) => key === 'Escape' && oncancel()} />
<p class="card cluster" role="status">
  Pick the marker's new hex. <Button small onclick={oncancel}>Cancel</Button>
</p>

<style>
  p {
    padding: 0.5rem 0.8rem;
  }
</style>
