<script lang="ts">
  import type { Desk } from './desk.svelte';

  let { desk }: { desk: Desk } = $props();
  $effect(() => desk.use(() => ({ inspects: true })));
</script>

<p class="muted">Pick a hex on either map to read what that map holds. The other outlines the same hex.</p>
