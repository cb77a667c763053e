<script lang="ts">
  import { page } from '$app/state';
  import { link, query } from '$lib/api';
  import Dashboard from '$lib/guilds/Dashboard.svelte';
  import { GuildDetails } from '$lib/guilds/queries';
  import { Async, Page } from '$lib/ui';

  const details = query(GuildDetails, () => ({ id: page.params.id ?? '' }));
  // A guest sees a guild's name, and none of its members.
  const guild = $derived(details.data?.guild?.members ? details.data.guild : undefined);
</script>

{#if guild}
  <Dashboard {guild}><Async of={details} /></Dashboard>
{:else}
  <Page title="Guild">
    <Async of={details} isEmpty={() => true}>
      {#snippet empty()}
        <p>You are not a member of such a guild.</p>
        <a href={link('/guilds')}>Your guilds and invitations</a>
      {/snippet}
    </Async>
  </Page>
{/if}
