<script lang="ts">
  import { keepDraft, paged, poll, query, session } from '$lib/api';
  import { coordsOf } from '$lib/map/hexes';
  import ContractCard from '$lib/trade/ContractCard.svelte';
  import DeliverDialog from '$lib/trade/DeliverDialog.svelte';
  import NewContractDialog from '$lib/trade/NewContractDialog.svelte';
  import { OwnContracts, TownBoard, TownsAndAreas, type Contract } from '$lib/trade/queries';
  import { Async, Button, LoadMore, Page } from '$lib/ui';

  const atlas = query(TownsAndAreas);
  const towns = $derived(atlas.data?.world.atlas.towns ?? []);
  let townIndex = $state(-1);
  let posting = $state(false);
  // Here and not on its card, which leaves the board if someone else delivers first.
  let delivering = $state.raw<Contract>();
  const ondeliver = (contract: Contract) => (delivering = contract);
  keepDraft(
    'town board',
    () => townIndex,
    (kept) => (townIndex = kept),
  );
  const board = paged(
    TownBoard,
    (data) => data.townBoard,
    () => ({ town: towns[townIndex] ? coordsOf(towns[townIndex].hex) : null }),
  );
  poll(board);
  const own = paged(OwnContracts, (data) => data.viewer.character?.contracts);
</script>

<Page title="Town board" subtitle="Ground that someone will pay to see on paper. The first delivery wins.">
  {#snippet actions()}
    <select aria-label="Board of" bind:value={townIndex}>
      <option value={-1}>Every town</option>
      {#each towns as { name }, index (index)}<option value={index}>{name}</option>{/each}
    </select>
    {#if session.character}
      <Button variant="primary" disabled={!towns.length} onclick={() => (posting = true)}>
        Post a contract
      </Button>
    {/if}
  {/snippet}
  <Async
    of={atlas}
    isEmpty={() => !towns.length}
    empty="The atlas has no town, so there is nowhere to post."
  />
  <h2>Open contracts</h2>
  <Async of={board} empty="Nothing is pinned to the board.">
    {#snippet children(contracts)}
      <ul class="cards plain board" aria-label="Open contracts">
        {#each contracts as contract (contract.id)}<ContractCard {contract} {ondeliver} />{/each}
      </ul>
      <LoadMore of={board} />
    {/snippet}
  </Async>
  {#if session.character}
    <h2>Posted or taken by you</h2>
    <Async of={own} empty="You have neither posted nor taken a contract.">
      {#snippet children(contracts)}
        <ul class="cards plain" aria-label="Posted or taken by you">
          {#each contracts as contract (contract.id)}<ContractCard {contract} {ondeliver} />{/each}
        </ul>
        <LoadMore of={own} />
      {/snippet}
    </Async>
  {/if}
</Page>
{#if posting}<NewContractDialog
    {towns}
    shown={towns[townIndex]?.hex}
    onclose={() => (posting = false)}
  />{/if}
{#if delivering}<DeliverDialog contract={delivering} onclose={() => (delivering = undefined)} />{/if}

<style>
  .board {
    padding: clamp(0.6rem, 2vw, 1.25rem);
    border: 5px solid var(--desk);
    border-radius: var(--radius);
    background: repeating-linear-gradient(
      #6b4f31 0 4rem,
      #4d3822 4rem calc(4rem + 2px),
      #735637 calc(4rem + 2px) 8rem,
      #4d3822 8rem calc(8rem + 2px)
    );
    box-shadow: inset 0 0 2rem #0006;
  }
</style>
