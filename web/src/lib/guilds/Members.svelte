<script lang="ts">
  import { paged, session } from '$lib/api';
  import { Async, Button, date, label, LoadMore } from '$lib/ui';
  import MemberDialog from './MemberDialog.svelte';
  import { isLeader, outranks, PERMISSIONS } from './permissions';
  import { GuildMembers, type Guild } from './queries';

  let { guild }: { guild: Guild } = $props();
  const members = paged(
    GuildMembers,
    (data) => data.guild?.members,
    () => ({ id: guild.id }),
  );
  let editedId = $state<string>();
  const edited = $derived(members.data?.find((member) => member.id === editedId));
</script>

<section class="card stack">
  <h2>Members</h2>
  <Async of={members} empty="Everyone has left.">
    {#snippet children(nodes)}
      <ul class="plain">
        {#each nodes as { id, rank, permissions, joinedAt, character } (id)}
          <li class="cluster">
            <div class="who">
              <h3>
                {character?.name ?? 'Someone now gone'}{character && character.id === session.character?.id
                  ? ' (you)'
                  : ''}
              </h3>
              <p class="muted">{label(rank)}, joined {date(joinedAt)}</p>
            </div>
            <div class="cluster">
              {#each PERMISSIONS.filter((each) => permissions.includes(each)) as each (each)}
                <span class="tag">{label(each)}</span>
              {:else}<span class="muted">No permissions</span>{/each}
            </div>
            {#if character && (isLeader(guild) || outranks(guild, rank))}
              <Button small aria-label="Edit {character.name}" onclick={() => (editedId = id)}>Edit</Button>
            {/if}
          </li>
        {/each}
      </ul>
      <LoadMore of={members} />
    {/snippet}
  </Async>
</section>
{#if edited?.character}
  <MemberDialog
    {guild}
    character={edited.character}
    current={edited}
    onclose={() => (editedId = undefined)}
  />
{/if}

<style>
  li {
    gap: 0.4rem 1rem;
    padding: 0.6rem 0;
    border-top: 1px solid var(--paper-dark);
  }
  .who {
    flex: 1 1 14rem;
    min-width: 0;
  }
</style>
