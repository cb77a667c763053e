<!-- @component The invitations that the guild has sent. -->
<script lang="ts">
  import { mutate, paged } from '$lib/api';
  import { audiences } from '$lib/characters/audiences';
  import AudienceSelect from '$lib/characters/AudienceSelect.svelte';
  import { Async, Button, Form, LoadMore } from '$lib/ui';
  import { InviteToGuild, RemoveFromGuild } from './mutations';
  import { outranks } from './permissions';
  import { GuildInvitees, GuildMembers, type Guild } from './queries';

  let { guild }: { guild: Guild } = $props();
  const invitees = paged(
    GuildInvitees,
    (data) => data.guild?.invited,
    () => ({ id: guild.id }),
  );
  const canInvite = $derived(outranks(guild, 'MEMBER'));
  let characterId = $state('');
  let invited = $state(0);

  const contacts = audiences();
  const members = paged(
    GuildMembers,
    (data) => data.guild?.members,
    () => (canInvite ? { id: guild.id } : null),
  );
  const inside = $derived([...(members.data?.map((each) => each.character) ?? []), ...(invitees.data ?? [])]);
  const options = $derived(
    contacts.all.filter(({ scope, id }) => scope === 'CHARACTER' && !inside.some((each) => each?.id === id)),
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
  <Async of={invitees} empty="No one is invited.">
    {#snippet children(nodes)}
      <ul class="plain stack">
        {#each nodes as { id, name } (id)}
          <li class="cluster spread">
            {name}
            {#if canInvite}<Button
                small
                aria-label="Withdraw the invitation to {name}"
                onclick={() => withdraw(id)}
              >
                Withdraw
              </Button>{/if}
          </li>
        {/each}
      </ul>
      <LoadMore of={invitees} />
    {/snippet}
  </Async>
  {#if canInvite}
    <Form onsubmit={invite}>
      {#key invited}<AudienceSelect {options} bind:id={characterId} />{/key}
      <Button type="submit">Invite</Button>
    </Form>
  {/if}
</section>
