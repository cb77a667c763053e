<script lang="ts">
  import { paged, query, session } from '$lib/api';
  import { bare } from '$lib/map/hexes';
  import Bill from '$lib/trade/Bill.svelte';
  import { OwnContracts, TownBoard } from '$lib/trade/contracts';
  import NewContract from '$lib/trade/NewContract.svelte';
  import { Places } from '$lib/trade/places';
  import { Async, Button, LoadMore, Page } from '$lib/ui';

  const places = query(Places);
  const towns = $derived(places.data?.world.atlas.towns ?? []);
  let townIndex = $state(-1);
  let posting = $state(false);
  const board = paged(
    TownBoard,
    (data) => data.townBoard,
    () => ({ town: towns[townIndex] ? bare(towns[townIndex].hex) : null }),
  );
  const own = paged(OwnContracts, (data) => data.viewer.character?.contracts);
</script>

<Page title="Town board" lead="Ground that someone will pay to see on paper. The first delivery wins.">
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
    of={places}
    isEmpty={() => !towns.length}
    empty="The atlas has no town, so there is nowhere to post."
  />
  <h2>Open contracts</h2>
  <Async of={board} empty="Nothing is pinned to the board.">
    {#snippet children(contracts)}
      <ul class="cards plain board" aria-label="Open contracts">
        {#each contracts as contract (contract.id)}<Bill {contract} />{/each}
      </ul>
      <LoadMore of={board} />
    {/snippet}
  </Async>
  {#if session.character}
    <h2>Posted or taken by you</h2>
    <Async of={own} empty="You have neither posted nor taken a contract.">
      {#snippet children(contracts)}
        <ul class="cards plain" aria-label="Posted or taken by you">
          {#each contracts as contract (contract.id)}<Bill {contract} />{/each}
        </ul>
        <LoadMore of={own} />
      {/snippet}
    </Async>
  {/if}
</Page>
{#if posting}<NewContract {towns} onclose={() => (posting = false)} />{/if}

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
