<script lang="ts">
  import { goto } from '$app/navigation';
  import { link, mutate, paged, query, session, type ResultOf } from '$lib/api';
  import GuildIcon from '$lib/guilds/GuildIcon.svelte';
  import { CreateGuild } from '$lib/guilds/mutations';
  import { AllGuilds, MyGuilds, type GuildCover } from '$lib/guilds/queries';
  import ReceivedInvitations from '$lib/guilds/ReceivedInvitations.svelte';
  import { Async, Button, count, date, Dialog, Field, Form, label, LoadMore, Page } from '$lib/ui';

  const mine = query(MyGuilds, () => (session.isMaster ? null : {}));
  const all = paged(
    AllGuilds,
    (data) => data.admin.guilds,
    () => (session.isMaster ? {} : null),
  );
  let founding = $state(false);
  let name = $state('');

  async function found() {
    const { guild } = (await mutate(CreateGuild, { input: { name } })).createGuild;
    await goto(link(`/guilds/${guild?.id ?? ''}`));
  }
</script>

{#snippet covers(guilds: ResultOf<typeof GuildCover>[])}
  <ul class="cards plain">
    {#each guilds as guild (guild.id)}
      <li>
        <a class="card" href={link(`/guilds/${guild.id}`)}>
          <GuildIcon name={guild.name} />
          <div>
            <h2>{guild.name}</h2>
            <p class="muted">
              {count(guild.members?.totalCount ?? 0, 'member')} · since {date(guild.foundedAt)}
            </p>
            {#if guild.membership}<span class="tag">{label(guild.membership.rank)}</span>{/if}
          </div>
        </a>
      </li>
    {/each}
  </ul>
{/snippet}

<Page title="Guilds" subtitle="Pool your charts, and keep one map between you.">
  {#snippet actions()}
    {#if session.character && session.can('GUILD_WRITE')}
      <Button variant="primary" onclick={() => (founding = true)}>Found a guild</Button>
    {/if}
  {/snippet}
  {#if session.isMaster}
    <Async of={all} empty="No one has founded a guild.">
      {#snippet children(guilds)}{@render covers(guilds)}<LoadMore of={all} />{/snippet}
    </Async>
  {:else}
    <Async
      of={mine}
      isEmpty={(data) => !data.viewer.character?.guilds?.length}
      empty="You are in no guild. Found one, or ask for an invitation."
    >
      {#snippet children(data)}{@render covers(data.viewer.character?.guilds ?? [])}{/snippet}
    </Async>
  {/if}
  {#if session.character}<ReceivedInvitations characterId={session.character.id} />{/if}
</Page>
{#if founding}
  <Dialog title="Found a guild" onclose={() => (founding = false)}>
    <Form onsubmit={found}>
      <Field label="Name" hint="You will lead it, and its archive starts empty.">
        <input bind:value={name} required maxlength="120" />
      </Field>
      <Button type="submit" variant="primary">Found it</Button>
    </Form>
  </Dialog>
{/if}

<style>
  a {
    display: flex;
    gap: 1rem;
    height: 100%;
    color: inherit;
    text-decoration: none;
    overflow-wrap: anywhere;
  }
  a:hover {
    border-color: var(--accent);
  }
  h2 {
    color: var(--accent);
  }
  p {
    margin: 0.15rem 0 0.35rem;
  }
</style>
