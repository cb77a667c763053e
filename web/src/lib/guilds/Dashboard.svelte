<script lang="ts">
  import type { Snippet } from 'svelte';
  import { goto } from '$app/navigation';
  import { refreshOnActivity } from '$lib/activity/following.svelte';
  import { GuildActivityEnd } from '$lib/activity/operations';
  import { link, mutate, query, request, session } from '$lib/api';
  import { Button, confirm, count, date, label, Page, toast } from '$lib/ui';
  import Contributions from './Contributions.svelte';
  import Entries from './Entries.svelte';
  import Growth from './Growth.svelte';
  import Members from './Members.svelte';
  import MergedMap from './MergedMap.svelte';
  import { RemoveFromGuild } from './mutations';
  import WorkOrders from './orders/WorkOrders.svelte';
  import { may, maySubmit } from './permissions';
  import PinList from './PinList.svelte';
  import Policy from './Policy.svelte';
  import { GuildDetails, type Guild } from './queries';
  import SentInvitations from './SentInvitations.svelte';
  import SubmitDialog from './SubmitDialog.svelte';

  /** `children` goes above everything else. */
  let { guild, children }: { guild: Guild; children: Snippet } = $props();

  let map = $state<MergedMap>();
  let submitting = $state(false);
  const me = $derived(session.character);
  const mapId = $derived(session.can('MAP_READ') ? guild.archive?.map.id : undefined);
  const size = $derived(guild.members?.totalCount ?? 0);
  const rankText = $derived(
    guild.membership ? ` Your rank: ${label(guild.membership.rank).toLowerCase()}.` : '',
  );

  const feed = query(GuildActivityEnd, () => ({ id: guild.id }));
  refreshOnActivity(
    () => feed.data?.guild?.activity?.pageInfo.endCursor,
    () => guild.id,
  );

  async function leave(characterId: string) {
    const { id, name } = guild;
    // Read afresh: whether others are left decides what leaving does.
    const { members, membership } = (await request(GuildDetails, { id })).guild ?? guild;
    const size = members?.totalCount ?? 0;
    if (size > 1 && membership?.rank === 'LEADER') {
      const message = 'Make another member the leader first: press Edit beside their name, under Members.';
      return confirm({ title: `You lead ${name}`, message, action: null });
    }
    const message =
      size > 1
        ? 'Your entries and pins stay, and you can no longer read the archive.'
        : 'You are its last member, so the guild ends. Its archive is destroyed for good, with every chart in it, the merged map and the pins.';
    const action = size > 1 ? 'Leave' : 'Leave and destroy the archive';
    if (!(await confirm({ title: `Leave ${name}?`, message, action, danger: true }))) return;
    await mutate(RemoveFromGuild, { input: { guildId: id, characterId } });
    toast(`You have left ${name}.`);
    await goto(link('/guilds'));
  }
</script>

<div class="dashboard">
  <Page
    wide
    title={guild.name}
    subtitle="Founded {date(guild.foundedAt)}, with {count(size, 'member')} today.{rankText}"
  >
    {#snippet actions()}
      {#if !session.viewer.key?.guildId}<Button variant="quiet" href={link('/guilds')}>
          All guilds
        </Button>{/if}
      {#if me && guild.membership && session.can('GUILD_WRITE')}
        <Button onclick={() => leave(me.id)}>Leave</Button>
      {/if}
      {#if may(guild, 'SUBMIT') && maySubmit(guild)}
        <Button variant="primary" onclick={() => (submitting = true)}>Submit a chart</Button>
      {/if}
    {/snippet}
    {@render children()}
    {#if guild.archive && !session.can('MAP_READ')}
      <p class="card">The merged map takes a key with the MAP_READ scope.</p>
    {:else if guild.archive}
      <MergedMap {guild} mapId={guild.archive.map.id} bind:this={map} />
    {:else}
      <p class="card">You may not read this guild's archive. An officer can give you the permission.</p>
    {/if}
    <div class="columns">
      <div class="stack">
        {#if mapId}
          <Growth guildId={guild.id} />
          <WorkOrders {guild} onshow={(hexes) => map?.outline(hexes)} />
        {/if}
        {#if guild.archive}<Entries {guild} onshow={(hexes) => map?.outline(hexes)} />{/if}
        <Members {guild} />
      </div>
      <div class="stack">
        {#if guild.archive}<Contributions guildId={guild.id} />{/if}
        {#if mapId}<PinList {mapId} onshow={(hex) => map?.inspect(hex)} />{/if}
        <SentInvitations {guild} /><Policy {guild} />
      </div>
    </div>
  </Page>
</div>
{#if submitting}<SubmitDialog {guild} onclose={() => (submitting = false)} />{/if}

<style>
  .dashboard {
    max-width: 96rem;
    margin: 0 auto;
  }
  .columns {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 22rem;
    align-items: start;
    gap: 1.25rem;
  }
  .stack {
    gap: 1.25rem;
  }
  @media (width < 60rem) {
    .columns {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
