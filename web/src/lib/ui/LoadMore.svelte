<script lang="ts">
  import type { Paged } from '$lib/api';
  import Button from './Button.svelte';

  let { of }: { of: Paged<unknown> } = $props();
</script>

{#if of.hasMore}
  <div class="cluster">
    <Button onclick={() => of.more()}>Show more</Button>
    {#if of.totalCount}<span class="muted">{of.data?.length} of {of.totalCount}</span>{/if}
  </div>
{/if}
