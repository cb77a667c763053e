<script lang="ts">
  import { graphql, mutate, paged, session } from '$lib/api';
  import type { Audience } from '$lib/characters/audiences';
  import AudienceSelect from '$lib/characters/AudienceSelect.svelte';
  import { Async, Button, Dialog, Field, Form, iso, label, LoadMore, Time, toast } from '$lib/ui';
  import { RevokeGrant, ShareChart } from './mutations';
  import { maySend } from './permissions';
  import type { Cover } from './queries';

  let { chart, contacts }: { chart: Cover; contacts: Audience[] } = $props();
  const chartId = $derived(chart.id);

  const Grants = graphql(`
    query Grants($chartId: ID!, $after: String) {
      chart(id: $chartId) {
        grants(after: $after) {
          totalCount
          pageInfo {
            hasNextPage
            endCursor
          }
          nodes {
            id
            scope
            audienceId
            expiresAt
            character {
              name
            }
          }
        }
      }
    }
  `);
  const grants = paged(
    Grants,
    (data) => data.chart?.grants,
    () => ({ chartId }),
  );
  const find = (id: string) => contacts.find((each) => each.id === id);
  let sharing = $state(false);
  let audienceId = $state('');
  let days = $state<number | null>(null);

  async function share() {
    const expiresAt = days ? iso(session.now + days * 86_400_000) : null;
    const scope = find(audienceId)?.scope ?? 'CHARACTER';
    await mutate(ShareChart, { input: { chartId, scope, audienceId, expiresAt } });
    toast('The chart is shared.');
    sharing = false;
  }
</script>

<section class="card stack" aria-label="Readers">
  <div class="cluster spread">
    <h2>Readers</h2>
    {#if session.can('CHARTS_WRITE') && maySend(chart)}<Button small onclick={() => (sharing = true)}>
        Share
      </Button>{/if}
  </div>
  <Async of={grants} isEmpty={() => false}>
    {#snippet children(nodes)}
      {#each nodes as grant (grant.id)}
        {const name = $derived(
          grant.character?.name ?? find(grant.audienceId)?.name ?? `A ${grant.scope.toLowerCase()}`,
        )}
        <div class="cluster spread">
          <div>
            {name}
            <p class="muted">
              {label(grant.scope)}, {#if grant.expiresAt}ends <Time at={grant.expiresAt} />{:else}until
                revoked{/if}
            </p>
          </div>
          {#if session.can('CHARTS_WRITE')}
            <Button
              small
              variant="danger"
              aria-label="Revoke for {name}"
              onclick={() => mutate(RevokeGrant, { input: { grantId: grant.id } })}
            >
              Revoke
            </Button>
          {/if}
        </div>
      {:else}
        <p class="muted">{chart.generation ? 'This copy is shared with no one.' : 'Only you can read it.'}</p>
      {/each}
      <LoadMore of={grants} />
    {/snippet}
  </Async>
</section>

{#if sharing}
  <Dialog title="Share this chart" onclose={() => (sharing = false)}>
    <Form onsubmit={share}>
      <p>They may read it, and do nothing else with it.</p>
      <AudienceSelect options={contacts} bind:id={audienceId} />
      <Field label="Game days" hint="If empty, it lasts until you revoke it.">
        <input type="number" min="1" max="36500" bind:value={days} />
      </Field>
      <Button type="submit" variant="primary">Share it</Button>
    </Form>
  </Dialog>
{/if}
