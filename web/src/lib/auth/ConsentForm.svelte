<!-- @component What an app asks for, for a player who has signed in. -->
<script lang="ts">
  import { mutate, query, session, type Scope } from '$lib/api';
  import { Button, Field, Form } from '$lib/ui';
  import { ConnectApp, type AppRequest } from './consent';
  import { KeyGuilds, scopesToGive } from './scopes';

  let { asked }: { asked: AppRequest } = $props();

  const mine = query(KeyGuilds, () => (session.can('GUILD_READ') ? {} : null));
  const guilds = $derived(
    (mine.data?.viewer.character?.guilds ?? []).filter(({ id }) => ['any', id].includes(asked.guildId ?? id)),
  );
  let guildId = $derived(asked.guildId ? (guilds[0]?.id ?? null) : null);
  let withheld: Scope[] = $derived(asked.scopes.filter((it) => it.insteadOf).map((it) => it.name));
  const offered = $derived(asked.scopes.filter((it) => !it.insteadOf || withheld.includes(it.insteadOf)));
  const canGive = ({ name, fitsGuildLimit }: AppRequest['scopes'][number]) =>
    scopesToGive().includes(name) && (fitsGuildLimit || !guildId);
  const scopes = $derived(
    offered
      .filter(canGive)
      .map(({ name }) => name)
      .filter((it) => !withheld.includes(it)),
  );
  const lacksGuild = $derived(!!asked.guildId && !guildId);

  async function allow() {
    const { connectApp } = await mutate(ConnectApp, { input: { request: location.search, scopes, guildId } });
    if (connectApp.redirectUrl) location.replace(connectApp.redirectUrl);
  }
</script>

<Form onsubmit={allow}>
  <p>
    You are signed in as <b>{session.character?.name ?? 'the game master'}</b>.
    <Button small variant="quiet" onclick={() => session.signOut()}>Not you?</Button>
  </p>
  <fieldset class="stack">
    <legend>It asks to</legend>
    {#each offered as scope (scope.name)}
      <Field label={scope.insteadOf ? `Only this much: ${scope.words}` : scope.words} inline>
        <input
          type="checkbox"
          disabled={!canGive(scope)}
          checked={scopes.includes(scope.name)}
          onchange={({ currentTarget: { checked } }) =>
            (withheld = checked ? withheld.filter((it) => it !== scope.name) : [...withheld, scope.name])}
        />
      </Field>
    {/each}
  </fieldset>
  {#if guilds.length && asked.scopes.some((it) => it.fitsGuildLimit)}
    <Field label="Reach">
      <select bind:value={guildId}>
        {#if !asked.guildId}<option value={null}>Whatever I can reach</option>{/if}
        {#each guilds as { id, name } (id)}<option value={id}>Only reads the archive of {name}</option>{/each}
      </select>
    </Field>
  {:else if lacksGuild && !mine.loading}
    <p role="alert">It asks for the archive of a guild that you are not in.</p>
  {/if}
  {#if !session.can('KEYS')}<p role="alert">This key cannot connect apps. Sign in with your own link.</p>{/if}
  <p class="muted">You can disconnect it at any time, under Keys.</p>
  <div class="cluster">
    <Button onclick={() => location.replace(asked.denyUrl)}>Deny</Button>
    <Button type="submit" variant="primary" disabled={!scopes.length || lacksGuild || !session.can('KEYS')}>
      Allow
    </Button>
  </div>
</Form>

<style>
  fieldset {
    gap: 0.5rem;
  }
</style>
