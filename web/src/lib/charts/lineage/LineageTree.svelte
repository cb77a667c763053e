<script lang="ts">
  import { graphql, paged, query } from '$lib/api';
  import { Async, date, LoadMore } from '$lib/ui';
  import { nameOf } from '../queries';
  import Branches from './Branches.svelte';
  import { LineageStep, treeOf } from './tree';

  let { id }: { id: string } = $props();

  const Ancestry = graphql(
    `
      query Ancestry($id: ID!) {
        chart(id: $id) {
          lineage {
            ...Step
          }
          sources {
            ...Step
          }
        }
      }
    `,
    [LineageStep],
  );
  const Descendants = graphql(
    `
      query Descendants($id: ID!, $after: String) {
        chart(id: $id) {
          copies(first: 10, after: $after) {
            totalCount
            pageInfo {
              hasNextPage
              endCursor
            }
            nodes {
              lineage {
                ...Step
              }
            }
          }
        }
      }
    `,
    [LineageStep],
  );
  const ancestry = query(Ancestry, () => ({ id }));
  const copies = paged(
    Descendants,
    (data) => data.chart?.copies,
    () => ({ id }),
  );
  const lines = $derived(copies.data?.map((copy) => copy.lineage) ?? []);
</script>

<section class="stack" aria-label="Lineage">
  <h2>Lineage</h2>
  <p class="muted">
    Each chart as it was when made, and what it lost to copying and to time since the one before.
  </p>
  <Async of={ancestry}>
    {#snippet children({ chart })}
      {#if chart}
        <div class="tree"><Branches branches={treeOf(id, chart.lineage, lines)} current={id} /></div>
        {#if chart.sources.length > 1}
          <h3>Made from</h3>
          <ul>
            {#each chart.sources as source, index (index)}
              <li>
                {source.chart?.title ?? 'A chart'} by {nameOf(source.maker)}, {date(source.madeAt)},
                generation {source.generation}
              </li>
            {/each}
          </ul>
        {/if}
      {/if}
    {/snippet}
  </Async>
  <Async of={copies} isEmpty={() => false}><LoadMore of={copies} /></Async>
</section>

<style>
  .tree {
    overflow-x: auto;
  }
  ul {
    margin: 0;
  }
</style>
