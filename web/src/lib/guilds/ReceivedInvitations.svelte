<!-- @component The guilds that have asked the player to join. -->
<script lang="ts">
  import { goto } from '$app/navigation';
  import { link, mutate, paged, session } from '$lib/api';
  import { Async, Button, date, LoadMore, toast } from '$lib/ui';
  import GuildIcon from './GuildIcon.svelte';
  import { JoinGuild, RemoveFromGuild } from './mutations';
  import { GuildInvitations } from './queries';

  let { characterId }: { characterId: string } = $props();
  const invitations = paged(GuildInvitations, (data) => data.viewer.character?.guildInvitations);

  async function join(guildId: string) {
    await mutate(JoinGuild, { input: { guildId } });
    await goto(link(`/guilds/${guildId}`));
  }

  async function decline({ id, name }: { id: string; name: string }) {
    await mutate(RemoveFromGuild, { input: { guildId: id, characterId } });
    toast(`You have declined ${name}.`);
  }
</script>

<section class="stack">
  <h2>Invitations</h2>
  <Async of={invitations} empty="No guild has invited you.">
    {#snippet children(guilds)}
      <ul class="cards plain">
        {#each guilds as guild (guild.id)}
          <li class="card cluster">
            <GuildIcon name={guild.name} />
            <div class="stack">
              <div>
                <h3>{guild.name}</h3>
                <p class="muted">Founded {date(guild.foundedAt)}</p>
              </div>
              {#if session.can('GUILD_WRITE')}
                <div class="cluster">
                  <Button
                    small
                    variant="primary"
                    aria-label="Join {guild.name}"
                    onclick={() => join(guild.id)}
                  >
                    Join
                  </Button>
                  <Button small aria-label="Decline {guild.name}" onclick={() => decline(guild)}>
                    Decline
                  </Button>
                </div>
              {/if}
            </div>
          </li>
        {/each}
      </ul>
      <LoadMore of={invitations} />
    {/snippet}
  </Async>
  <p class="muted">An officer who has not met you needs your character id: <code>{characterId}</code></p>
</section>

<style>
  li {
    flex-wrap: nowrap;
    align-items: start;
    gap: 1rem;
  }
  code {
    user-select: all;
  }
</style>
