<script lang="ts">
  import { mutate, paged, session, type VariablesOf } from '$lib/api';
  import type { Hex } from '$lib/map/types';
  import { Async, Button, confirm, count, label, LoadMore, Time } from '$lib/ui';
  import { may, mayOrder } from '../permissions';
  import type { Guild } from '../queries';
  import { CancelWorkOrder, ClaimWorkOrder, ReleaseWorkOrder, WorkOrders } from './operations';

  let { guild, onshow }: { guild: Guild; onshow: (hexes: Hex[]) => void } = $props();

  let closed = $state(false);
  const statuses: VariablesOf<typeof WorkOrders>['statuses'] = $derived(
    closed ? ['DONE', 'CANCELLED'] : ['OPEN', 'CLAIMED'],
  );
  const orders = paged(
    WorkOrders,
    (data) => data.guild?.archive?.workOrders,
    () => ({ id: guild.id, statuses }),
  );

  async function cancel(workOrderId: string, message: string) {
    if (await confirm({ title: 'Cancel this order?', message, action: 'Cancel the order', danger: true }))
      await mutate(CancelWorkOrder, { input: { workOrderId } });
  }
</script>

<section class="card stack" aria-label="Work orders">
  <header class="cluster spread">
    <h2>Work orders</h2>
    <Button small aria-pressed={closed} onclick={() => (closed = !closed)}>Closed orders</Button>
  </header>
  <Async of={orders} empty={closed ? 'No order has closed yet.' : 'No work is wanted now.'}>
    {#snippet children(rows)}
      <ul class="plain">
        {#each rows as { id, title, kind, detail, status, hexes, remaining, poster, postedAt, claimant, entry } (id)}
          {const input = $derived({ workOrderId: id })}
          {const mine = $derived(!!claimant && claimant.id === session.character?.id)}
          <li class="cluster spread">
            <div>
              <b>{title}</b>
              <span class="tag">
                {label(status)}
                {#if status === 'CLAIMED'}by {claimant?.name}{:else if entry?.contributor}by {entry
                    .contributor.name}{/if}
              </span>
              <p class="muted">
                {label(kind)}{detail === 'FULL' ? '' : ' the terrain of'}
                {count(hexes.length, 'hex', 'hexes')}{remaining.length ? `, ${remaining.length} to go` : ''} ·
                {poster?.name ?? 'Someone now gone'}, <Time at={postedAt} />
              </p>
            </div>
            <div class="cluster">
              <Button
                small
                variant="quiet"
                aria-label="Show {title}"
                onclick={() => onshow(remaining.length ? remaining : hexes)}
              >
                Show
              </Button>
              {#if status === 'OPEN' && may(guild, 'READ', 'SUBMIT')}
                <Button
                  small
                  variant="primary"
                  aria-label="Claim {title}"
                  onclick={() => mutate(ClaimWorkOrder, { input })}
                >
                  Claim
                </Button>
              {:else if status === 'CLAIMED' && (mine ? may(guild, 'READ') : mayOrder(guild))}
                <Button
                  small
                  aria-label="Release {title}"
                  onclick={() => mutate(ReleaseWorkOrder, { input })}
                >
                  Release
                </Button>
              {/if}
              {#if !closed && mayOrder(guild)}
                <Button small aria-label="Cancel {title}" onclick={() => cancel(id, title)}>Cancel</Button>
              {/if}
            </div>
          </li>
        {/each}
      </ul>
      <LoadMore of={orders} />
    {/snippet}
  </Async>
</section>

<style>
  li {
    padding: 0.5rem 0;
    border-top: 1px solid var(--paper-dark);
    overflow-wrap: anywhere;
  }
  .tag {
    white-space: normal;
  }
</style>
