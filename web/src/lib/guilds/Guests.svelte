<!-- @component Those whom the guild has invited. -->
<script lang="ts">
  import { mutate, paged } from '$lib/api';
  import { Async, Button, Field, Form, LoadMore } from '$lib/ui';
  import { InviteToGuild, RemoveFromGuild } from './mutations';
  import { GuildGuests, type Guild } from './queries';
  import { outranks } from './rights';

  let { guild }: { guild: Guild } = $props();
  const guests = paged(
    GuildGuests,
    (data) => data.guild?.invited,
    () => ({ id: guild.id }),
  );
  const hosts = $derived(outranks(guild, 'MEMBER'));
  let typed = $state('');

  const withdraw = (characterId: string) =>
    mutate(RemoveFromGuild, { input: { guildId: guild.id, characterId } });

  async function invite() {
    await mutate(InviteToGuild, { input: { guildId: guild.id, characterId: typed.trim() } });
    typed = '';
  }
</script>

<section class="card stack">
  <h2>Invitations</h2>
  <Async of={guests} empty="No one is invited.">
    {#snippet children(nodes)}
      <ul class="plain stack">
        {#each nodes as { id, name } (id)}
          <li class="cluster spread">
            {name}
            {#if hosts}<Button
                small
                aria-label="Withdraw the invitation to {name}"
                onclick={() => withdraw(id)}
              >
                Withdraw
              </Button>{/if}
          </li>
        {/each}
      </ul>
      <LoadMore of={guests} />
    {/snippet}
  </Async>
  {#if hosts}
    <Form onsubmit={invite}>
      <Field label="Character id" hint="They find it on their own Guilds page.">
        <input bind:value={typed} required autocomplete="off" spellcheck="false" />
      </Field>
      <Button type="submit">Invite</Button>
    </Form>
  {/if}
</section>
