<!-- @component What the game master sees while the database has no world. -->
<script lang="ts">
  import { session } from '$lib/api';
  import { Button, Page } from '$lib/ui';
  import ImportWorld from '$lib/world/ImportWorld.svelte';
  import ReliefTool from '$lib/world/ReliefTool.svelte';

  let imports = $state(false);
</script>

<Page title="Make the first world" subtitle="Generate one from a seed, or import a map of your own.">
  {#snippet actions()}
    <Button aria-pressed={!imports} onclick={() => (imports = false)}>Generate</Button>
    <Button aria-pressed={imports} onclick={() => (imports = true)}>Import</Button>
    <Button variant="quiet" onclick={() => session.signOut()}>Sign out</Button>
  {/snippet}
  <!-- Both stay mounted, so that a look at one loses nothing chosen in the other. -->
  <div hidden={imports}><ReliefTool first /></div>
  <div hidden={!imports}>
    <section class="card stack" aria-label="Import"><ImportWorld first /></section>
  </div>
</Page>

<style>
  section {
    max-width: 40rem;
  }
</style>
