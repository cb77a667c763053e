<script lang="ts">
  import { mutate, paged, session } from '$lib/api';
  import { Async, Button, confirm, LoadMore } from '$lib/ui';
  import { DeleteApp, RegisteredApps, type App } from './app-operations';
  import AppDialog from './AppDialog.svelte';

  const apps = paged(RegisteredApps, (data) => data.viewer.apps);
  let editing = $state<{ app?: App }>();

  async function remove({ id, name }: App) {
    const message = 'Every player is signed out of it, and its client id stops working for good.';
    if (await confirm({ title: `Delete ${name}?`, message, action: 'Delete', danger: true }))
      await mutate(DeleteApp, { appId: id });
  }
</script>

<section class="stack" aria-label="Registered apps">
  <div class="cluster spread">
    <h2>{session.isMaster ? 'Registered apps' : 'Apps that you have written'}</h2>
    <Button onclick={() => (editing = {})}>Register an app</Button>
  </div>
  <Async of={apps} empty="None. Register one, and players can sign in to it without pasting a key.">
    {#snippet children(nodes)}
      <ul class="cards plain">
        {#each nodes as app (app.id)}
          <li class="card stack">
            <h3>{app.name}</h3>
            <p>Client id: <code>{app.id}</code></p>
            {#each app.redirectUris as address (address)}<code class="muted">{address}</code>{/each}
            <div class="cluster">
              <Button small aria-label="Edit {app.name}" onclick={() => (editing = { app })}>Edit</Button>
              <Button small variant="danger" aria-label="Delete {app.name}" onclick={() => remove(app)}>
                Delete
              </Button>
            </div>
          </li>
        {/each}
      </ul>
      <LoadMore of={apps} />
    {/snippet}
  </Async>
</section>
{#if editing}<AppDialog app={editing.app} onclose={() => (editing = undefined)} />{/if}
