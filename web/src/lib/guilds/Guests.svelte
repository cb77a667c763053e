<!-- @component Those whom the guild has invited. -->
<script lang="ts">
  import { mutate, paged } from '$lib/api';
  import AudienceChoice from '$lib/charts/AudienceChoice.svelte';
  import { audiences } from '$lib/charts/audiences';
  import { Async, Button, Form, LoadMore } from '$lib/ui';
  import { InviteToGuild, RemoveFromGuild } from './mutations';
  import { GuildGuests, GuildMembers, type Guild } from './queries';
  import { outranks } from './rights';

  let { guild }: { guild: Guild } = $props();
  const guests = paged(
    GuildGuests,
    (data) => data.guild?.invited,
    () => ({ id: guild.id }),
  );
  const hosts = $derived(outranks(guild, 'MEMBER'));
  let characterId = $state('');
  let invited = $state(0);

  const met = audiences();
  const members = paged(
    GuildMembers,
    (data) => data.guild?.members,
    () => (hosts ? { id: guild.id } : null),
  );
  const inside = $derived([...(members.data?.map((each) => each.character) ?? []), ...(guests.data ?? [])]);
  const options = $derived(
    met.all.filter(({ scope, id }) => scope === 'CHARACTER' && !inside.some((each) => each?.id === id)),
  );

  const withdraw = (characterId: string) =>
    mutate(RemoveFromGuild, { input: { guildId: guild.id, characterId } });

  async function invite() {
    await mutate(InviteToGuild, { input: { guildId: guild.id, characterId } });
    invited++;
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
      {#key invited}<AudienceChoice {options} bind:id={characterId} />{/key}
      <Button type="submit">Invite</Button>
    </Form>
  {/if}
</section>
