<script lang="ts">
  import type { WorkspaceState } from './workspace.svelte';

  let { workspace }: { workspace: WorkspaceState } = $props();
  $effect(() => workspace.use(() => ({ inspects: true })));
</script>

<p class="muted">Pick a hex on either map to read what that map holds. The other outlines the same hex.</p>
