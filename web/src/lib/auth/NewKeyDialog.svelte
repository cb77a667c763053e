<script lang="ts">
  import { graphql, mutate, query, session, type Scope } from '$lib/api';
  import { Button, Dialog, Field, Form, iso, toast } from '$lib/ui';
  import ShownOnce from '$lib/ui/ShownOnce.svelte';
  import { KeyGuilds, scopesToGive } from './scopes';

  let { onclose }: { onclose: () => void } = $props();

  const Create = graphql(`
    mutation CreateKey($input: CreateApiKeyInput!) {
      createApiKey(input: $input) {
        token
        errors {
          code
          message
          field
        }
      }
    }
  `);
  const mine = query(KeyGuilds, () => (session.can('GUILD_READ') ? {} : null));
  const guilds = $derived(mine.data?.viewer.character?.guilds ?? []);

  let name = $state('');
  let scopes = $state<Scope[]>(session.scopes.filter((scope) => scope === 'MAP_READ'));
  let days = $state<number | null>(null);
  let guildId = $state<string | null>(null);
  let token = $state<string | null>(null);

  async function create() {
    const expiresAt = days ? iso(session.now + days * 86_400_000) : undefined;
    token = (await mutate(Create, { input: { name, scopes, expiresAt, guildId } })).createApiKey.token;
    if (token) return;
    toast('The key was made, but its token was lost on the way. Revoke it and make another.', 'bad');
    onclose();
  }
</script>

<Dialog title={token ? 'Your new key' : 'New key'} {onclose}>
  {#if token}
    <ShownOnce
      label="Token"
      hint="Copy it now: it is not shown again. Send it as “Authorization: Bearer …”."
      value={token}
    />
    <Button variant="primary" onclick={onclose}>Done</Button>
  {:else}
    <Form onsubmit={create}>
      <Field label="Name"><input bind:value={name} required maxlength="120" /></Field>
      <fieldset>
        <legend>Scopes</legend>
        {#each scopesToGive() as scope (scope)}
          <Field label={scope} inline><input type="checkbox" value={scope} bind:group={scopes} /></Field>
        {/each}
      </fieldset>
      <Field
        label="Game days until it expires"
        hint="If empty, it lasts as long as the token that you signed in with."
      >
        <input type="number" min="1" max="36500" bind:value={days} />
      </Field>
      {#if guilds.length}
        <Field label="Reach">
          <select bind:value={guildId}>
            <option value={null}>Whatever I can reach</option>
            {#each guilds as guild (guild.id)}<option value={guild.id}>
                Only reads the archive of {guild.name}
              </option>{/each}
          </select>
        </Field>
      {/if}
      <Button type="submit" variant="primary" disabled={!scopes.length}>Make the key</Button>
    </Form>
  {/if}
</Dialog>

<style>
  fieldset {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(11rem, 1fr));
    gap: 0.3rem;
    font-size: 0.85rem;
  }
</style>
