<script lang="ts">
  import { mutate, paged } from '$lib/api';
  import { Async, Button, confirm, count, LoadMore, toast } from '$lib/ui';
  import { ConnectedApps, DisconnectApp } from './app-operations';
  import { scopeWords } from './scopes';

  const apps = paged(ConnectedApps, (data) => data.viewer.connectedApps);
  const words = scopeWords();

  async function disconnect(appId: string, name: string) {
    const message = 'It can no longer act for you, until you sign in to it again.';
    if (!(await confirm({ title: `Disconnect ${name}?`, message, action: 'Disconnect', danger: true })))
      return;
    await mutate(DisconnectApp, { appId });
    toast(`${name} is disconnected.`);
  }
</script>

<section class="stack" aria-label="Connected apps">
  <h2>Connected apps</h2>
  <Async of={apps} empty="You have signed in to no app.">
    {#snippet children(nodes)}
      <ul class="cards plain">
        {#each nodes as { appId, name, isOfficial, keys } (appId)}
          <li class="card stack">
            <h3>{name}</h3>
            <p class="muted">
              {isOfficial ? "The game's own." : "A player's app."}
              {count(keys.length, 'sign-in')}.
              {keys.every((key) => key.guildId) ? "Only within a guild's archive, it may:" : 'It may:'}
            </p>
            {#await words then said}
              <ul>
                {#each new Set(keys.flatMap((key) => key.scopes)) as scope (scope)}<li>
                    {said[scope] ?? scope}
                  </li>{/each}
              </ul>
            {/await}
            <div>
              <Button
                small
                variant="danger"
                aria-label="Disconnect {name}"
                onclick={() => disconnect(appId, name)}
              >
                Disconnect
              </Button>
            </div>
          </li>
        {/each}
      </ul>
      <LoadMore of={apps} />
    {/snippet}
  </Async>
</section>

<style>
  li ul {
    margin: 0;
    padding-left: 1.2rem;
    list-style: disc;
  }
</style>
