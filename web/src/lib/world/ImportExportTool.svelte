<!-- @component Imports and exports the world. -->
<script lang="ts">
  import { download, graphql, mutate, session } from '$lib/api';
  import { Button, toast } from '$lib/ui';
  import ImportWorld from './ImportWorld.svelte';

  const PublishAtlas = graphql(`
    mutation PublishAtlas {
      publishAtlas(input: {}) {
        errors {
          code
          message
          field
        }
      }
    }
  `);

  async function publish() {
    await mutate(PublishAtlas, {});
    toast('The atlas is published.');
  }

  const save = (form: 'json' | 'csv') => download(`/world/export.${form}`, `${session.world.name}.${form}`);
</script>

<div class="both">
  <section class="card stack" aria-label="Import">
    <h2>Import</h2>
    <ImportWorld />
    <h3>The atlas</h3>
    <p class="muted">
      Only a world file brings one, and an update leaves it as it is. Publishing shows everyone the areas,
      towns, roads and coasts as they now are.
    </p>
    <div><Button onclick={publish}>Publish the atlas</Button></div>
  </section>
  <section class="card stack" aria-label="Export">
    <h2>Export</h2>
    <p>Both files hold secrets of {session.world.name}, so keep them from its players.</p>
    <div><Button onclick={() => save('json')}>Download the world file</Button></div>
    <p class="muted">
      JSON, with all that you have made. It imports back to an equal world, without players.
    </p>
    <div><Button onclick={() => save('csv')}>Download a spreadsheet</Button></div>
    <p class="muted">
      CSV, with a row for each hex: its terrain, contents, site and area. It has no places, pictures, markers
      or overlays, so import your edits as an update. The inspector shows each hex's column and row.
    </p>
  </section>
</div>

<style>
  .both {
    display: flex;
    flex-wrap: wrap;
    align-items: flex-start;
    gap: 0.75rem;
    max-width: 68rem;
    margin-inline: auto;
  }
  section {
    flex: 1 1 18rem;
  }
  section:first-child {
    flex: 2 1 24rem;
  }
</style>
