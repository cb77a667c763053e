<script lang="ts">
  import { mutate, query, session } from '$lib/api';
  import { maySend } from '$lib/charts/permissions';
  import { chartLink, nameOf } from '$lib/charts/queries';
  import { Async, Button, coins, confirm, count, dateTime, Dialog, label, Time } from '$lib/ui';
  import ContractMap from './ContractMap.svelte';
  import { CancelContract, DropContract, TakeContract } from './mutations';
  import { ContractDetails, type Contract } from './queries';

  /** One contract on the town board, with its actions. */
  let { contract, ondeliver }: { contract: Contract; ondeliver: (contract: Contract) => void } = $props();
  const input = $derived({ contractId: contract.id });
  const open = $derived(contract.status === 'OPEN');
  const own = $derived(!!session.character && contract.poster?.id === session.character.id);
  const details = query(ContractDetails, () =>
    (open ? own || contract.taken : own && contract.status === 'FULFILLED')
      ? { id: contract.id, charts: session.can('CHARTS_READ') }
      : null,
  );
  // The poster has to wait out the notice period only while someone has taken the contract.
  const noticeEnds = $derived(
    open && details.data?.contract?.takers?.totalCount ? details.data.contract.cancellableAt : null,
  );
  const inNoticePeriod = $derived(!!noticeEnds && session.now < Date.parse(noticeEnds));
  const minimums = $derived(
    Object.entries({
      Confidence: contract.minConfidence,
      Freshness: contract.minFreshness,
      Precision: contract.minPrecision,
    }).filter(([, least]) => least),
  );
  const heading = $derived.by(() => {
    if (contract.delivered === false && contract.taken) return 'Lost to another taker';
    return open ? 'Wanted' : label(contract.status);
  });
  let looking = $state(false);

  async function cancel() {
    // Someone may have taken it since the card was drawn.
    await details.refetch();
    if (noticeEnds && inNoticePeriod) {
      const message = `Someone has taken it, so it stands until ${dateTime(noticeEnds)}.`;
      return confirm({ title: 'It cannot be cancelled yet', message, action: null });
    }
    const takers = noticeEnds ? ' Those who took it get nothing.' : '';
    const message = `Its reward of ${coins(contract.reward)} returns to your purse.${takers}`;
    if (await confirm({ title: `Cancel ${contract.title}?`, message, action: 'Take it down', danger: true }))
      await mutate(CancelContract, { input });
  }
</script>

<li class={['card stack', { closed: !open }]}>
  <header>
    <small>{heading} at {contract.townName}</small>
    <h3>{contract.title}</h3>
    <p class="reward">{coins(contract.reward)}</p>
  </header>
  <p class="muted">
    A chart of {count(contract.hexes.length, 'hex', 'hexes')}, for {own ? 'you' : nameOf(contract.poster)}.
    {#if open}Due by <Time at={contract.deadline} absolute />.{/if}
  </p>
  <div class="cluster">
    <span class="tag">{contract.detail === 'FULL' ? 'Full detail' : 'Terrain will do'}</span>
    {#each minimums as [name, least] (name)}<span class="tag">{name} {least}+</span>{/each}
  </div>
  {#if contract.delivered}<p>You delivered it, and were paid.</p>{/if}
  <Async of={details}>
    {#snippet children({ contract: more })}
      {#if more?.takers?.totalCount}
        {const { nodes, totalCount } = $derived(more.takers)}
        <p>Taken by {nodes.map(nameOf).join(', ')}{totalCount > nodes.length ? ' and others' : ''}.</p>
      {/if}
      {#if noticeEnds && inNoticePeriod}
        <p>You can cancel it from <Time at={noticeEnds} absolute />.</p>
      {:else if contract.taken}
        <p class="muted">
          Its poster can cancel it after a short notice, which runs from when it was first taken.
        </p>
      {/if}
      {#if more?.chart}<p>Delivered: <a href={chartLink(more.chart.id)}>{more.chart.title}</a></p>{/if}
      {#each more?.attachments?.nodes ?? [] as { id, title } (id)}<p>
          Attached: <a href={chartLink(id)}>{title}</a>
        </p>{/each}
    {/snippet}
  </Async>
  <footer class="cluster">
    {#if open && own}
      <Button small variant="danger" disabled={inNoticePeriod} onclick={cancel}>Cancel</Button>
    {:else if open && contract.taken}
      {#if session.can('CHARTS_WRITE') && maySend(contract)}<Button
          small
          variant="primary"
          onclick={() => ondeliver(contract)}
        >
          Deliver a chart
        </Button>{/if}
      <Button small onclick={() => mutate(DropContract, { input })}>Drop</Button>
    {:else if open && session.character}
      <Button small variant="primary" onclick={() => mutate(TakeContract, { input })}>Take</Button>
    {/if}
    {#if session.character && session.can('MAP_READ')}<Button small onclick={() => (looking = true)}>
        See where
      </Button>{/if}
  </footer>
  {#if looking}
    <Dialog title={contract.title} wide onclose={() => (looking = false)}>
      <ContractMap hexes={contract.hexes} focus={contract.hexes} />
    </Dialog>
  {/if}
</li>

<style>
  li {
    position: relative;
    padding-top: 1.6rem;
    overflow-wrap: anywhere;
  }
  li::before {
    position: absolute;
    top: 0.5rem;
    left: calc(50% - 0.35rem);
    width: 0.7rem;
    height: 0.7rem;
    border-radius: 50%;
    background: radial-gradient(circle at 35% 30%, var(--paper-light), var(--brass) 40%, var(--warn));
    box-shadow: 0 1px 2px #2d241888;
    content: '';
  }
  .closed {
    border-style: dashed;
    background: var(--paper);
    box-shadow: none;
  }
  .closed::before {
    content: none;
  }
  header {
    padding-bottom: 0.6rem;
    border-bottom: 3px double var(--rule);
    text-align: center;
  }
  small {
    color: var(--ink-soft);
    font-size: 0.72rem;
    letter-spacing: 0.12em;
    text-transform: uppercase;
  }
  h3 {
    font-size: 1.25rem;
  }
  .reward {
    margin-top: 0.3rem;
    color: var(--accent);
    font: italic 600 1.35rem var(--serif);
  }
  footer {
    margin-top: auto;
  }
</style>
