<script lang="ts">
  import { label } from '$lib/ui';
  import type { Trace } from './operations';

  let { traces }: { traces: readonly Trace[] } = $props();
</script>

<p class="cluster">
  {#each traces as { direction, strength } (direction)}
    <span class="tag">{label(strength)}, to the {label(direction).toLowerCase().replace(' ', '-')}</span>
  {:else}
    <span class="muted">All was quiet.</span>
  {/each}
</p>
