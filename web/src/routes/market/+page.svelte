<script lang="ts">
  import { graphql, keepDraft, paged, poll, query, session, type VariablesOf } from '$lib/api';
  import CoverCard from '$lib/charts/CoverCard.svelte';
  import { ChartCover, type Cover } from '$lib/charts/queries';
  import ScaleSelect from '$lib/charts/ScaleSelect.svelte';
  import Ledger from '$lib/trade/Ledger.svelte';
  import ListingActions from '$lib/trade/ListingActions.svelte';
  import { TownsAndAreas } from '$lib/trade/queries';
  import { Async, Button, count, Field, label, LoadMore, MAX_COINS, MAX_INT, Page } from '$lib/ui';

  const Market = graphql(
    `
      query Market($after: String, $filter: MarketFilter, $order: MarketOrder!) {
        market(after: $after, filter: $filter, order: $order) {
          totalCount
          pageInfo {
            hasNextPage
            endCursor
          }
          nodes {
            id
            title
            price
            listedAt
            seller {
              id
              name
            }
            chart {
              ...ChartCover
            }
          }
        }
      }
    `,
    [ChartCover],
  );
  const KINDS = ['TILE_SNAPSHOT', 'ROUTE_CHART', 'MAP_SHEET', 'SITE_CHART'] as const;
  const ORDERS = ['NEWEST', 'CHEAPEST', 'DEAREST', 'FRESHEST', 'LARGEST'] as const;
  const LIMITS = [
    { key: 'maxPrice', name: 'Highest price', min: 1, max: MAX_COINS },
    { key: 'maxGeneration', name: 'Latest generation', min: 0, max: MAX_INT },
    { key: 'minConfidence', name: 'Least confidence', min: 0, max: 100 },
    { key: 'minFreshness', name: 'Least freshness', min: 0, max: 100 },
    { key: 'minHexes', name: 'Fewest hexes', min: 1, max: MAX_INT },
  ];

  let title = $state('');
  let kind = $state<Cover['kind'] | null>(null);
  let scale = $state<Cover['scale'] | null>(null);
  let areaId = $state<string | null>(null);
  let mine = $state(false);
  let limits = $state<Record<string, number | null>>({});
  let order = $state<(typeof ORDERS)[number]>('NEWEST');
  let filter = $state.raw<VariablesOf<typeof Market>['filter']>({});

  keepDraft(
    'market search',
    () => ({ title, kind, scale, areaId, mine, limits, order, filter }),
    (kept) => ({ title, kind, scale, areaId, mine, limits, order, filter } = kept),
  );

  const atlas = query(TownsAndAreas);
  const market = paged(
    Market,
    (data) => data.market,
    () => ({ filter, order }),
  );
  poll(market);
  const filtered = $derived(Object.values(filter ?? {}).some((value) => value !== null));

  function search(event: SubmitEvent) {
    event.preventDefault();
    const sellerId = (mine && session.character?.id) || null;
    filter = {
      ...limits,
      title: title.trim() || null,
      kinds: kind && [kind],
      scales: scale && [scale],
      areaId,
      sellerId,
    };
  }

  function clear() {
    [title, kind, scale, areaId, mine, limits, filter] = ['', null, null, null, false, {}, {}];
  }
</script>

<Page title="Market" subtitle="A chart is sold by its cover. Its ground is the buyer's to discover.">
  <form class="card stack" role="search" onsubmit={search}>
    <div class="fields">
      <Field label="Title"><input type="search" maxlength="120" bind:value={title} /></Field>
      <Field label="Kind">
        <select bind:value={kind}>
          <option value={null}>Any kind</option>
          {#each KINDS as each (each)}<option value={each}>{label(each)}</option>{/each}
        </select>
      </Field>
      <ScaleSelect bind:value={scale} none="Any scale" hint={false} />
      <Field label="Area">
        <select bind:value={areaId}>
          <option value={null}>Anywhere</option>
          {#each atlas.data?.world.atlas.areas ?? [] as { id, name } (id)}<option value={id}>
              {name}
            </option>{/each}
        </select>
      </Field>
      <Button type="submit" variant="primary">Search</Button>
    </div>
    <details>
      <summary>Price, quality and size</summary>
      <div class="fields">
        {#each LIMITS as { key, name, min, max } (key)}
          <Field label={name}><input type="number" {min} {max} bind:value={limits[key]} /></Field>
        {/each}
        {#if session.character}<Field label="Only mine" inline>
            <input type="checkbox" bind:checked={mine} />
          </Field>{/if}
      </div>
    </details>
  </form>
  <div class="cluster spread">
    <h2>{market.totalCount ? `${count(market.totalCount, 'chart')} on sale` : 'On sale'}</h2>
    <div class="cluster">
      {#if filtered}<Button small variant="quiet" onclick={clear}>Clear the filters</Button>{/if}
      <select aria-label="Order" bind:value={order}>
        {#each ORDERS as each (each)}<option value={each}>{label(each)} first</option>{/each}
      </select>
    </div>
  </div>
  <Async
    of={market}
    empty={filtered
      ? 'No chart on sale fits that.'
      : 'The stalls are bare. Open a chart of yours to sell it.'}
  >
    {#snippet children(listings)}
      <ul class="cards plain" aria-label="On sale">
        {#each listings as listing (listing.id)}
          <CoverCard chart={{ ...listing.chart, title: listing.title }}>
            <ListingActions {listing} />
          </CoverCard>
        {/each}
      </ul>
      <LoadMore of={market} />
    {/snippet}
  </Async>
  {#if session.character}<Ledger />{/if}
</Page>

<style>
  .fields {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(8.5rem, 1fr));
    align-items: end;
    gap: 0.75rem;
  }
  summary {
    color: var(--ink-soft);
    cursor: pointer;
  }
  details .fields {
    margin-top: 0.5rem;
  }
</style>
