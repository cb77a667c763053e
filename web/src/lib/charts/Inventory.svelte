<script lang="ts">
  import { goto } from '$app/navigation';
  import { link, mutate, paged, session } from '$lib/api';
  import { Async, Button, coins, count, Dialog, Field, Form, LoadMore, Page, toast } from '$lib/ui';
  import ChartPicker from './ChartPicker.svelte';
  import CoverCard from './CoverCard.svelte';
  import { MergeCharts } from './mutations';
  import { chartLink, ChartStacks, nameOf, SharedCharts } from './queries';
  import type { Scale } from './scales';
  import ScaleSelect from './ScaleSelect.svelte';

  const held = paged(
    ChartStacks,
    (data) => data.viewer.character?.chartStacks,
    () => ({ trade: session.can('TRADE') }),
  );
  const shared = paged(SharedCharts, (data) => data.viewer.character?.sharedCharts);
  let merging = $state(false);
  let chartIds = $state<string[]>([]);
  let title = $state('');
  let scale = $state<Scale | null>(null);
  const total = $derived((held.data ?? []).reduce((sum, stack) => sum + stack.count, 0));

  async function merge() {
    const { chart } = (await mutate(MergeCharts, { input: { chartIds, title, scale } })).mergeCharts;
    toast(`${count(chartIds.length, 'chart')} are now one sheet.`);
    if (chart) await goto(chartLink(chart.id));
  }
</script>

<Page title="Charts" subtitle="What you have put on paper, bought or been shown.">
  {#snippet actions()}
    {#if session.can('CHARTS_WRITE', 'MAP_READ') && session.character}
      <Button disabled={total < 2} onclick={() => (merging = true)}>Merge charts</Button>
      <Button variant="primary" href={link('/')}>Draw one on the map</Button>
    {/if}
  {/snippet}
  <h2>In your case</h2>
  <Async of={held} empty="You hold no charts. Explore some ground and draw it, or try the market.">
    {#snippet children(charts)}
      <ul class="cards plain" aria-label="In your case">
        {#each charts as { chart, count: copies } (chart.id)}
          {#if chart.listing}
            <CoverCard {chart}><span>On sale for <b>{coins(chart.listing.price)}</b></span></CoverCard>
          {:else if copies > 1}
            <CoverCard {chart} stacked><b>{copies} identical copies</b></CoverCard>
          {:else}
            <CoverCard {chart} />
          {/if}
        {/each}
      </ul>
      <LoadMore of={held} />
    {/snippet}
  </Async>
  <h2>Shared with you</h2>
  <Async of={shared} empty="No one is sharing a chart with you.">
    {#snippet children(charts)}
      <ul class="cards plain" aria-label="Shared with you">
        {#each charts as chart (chart.id)}
          <CoverCard {chart}><span class="muted">Held by {nameOf(chart.holder)}</span></CoverCard>
        {/each}
      </ul>
      <LoadMore of={shared} />
    {/snippet}
  </Async>
</Page>

{#if merging}
  <Dialog title="Merge charts" onclose={() => (merging = false)}>
    <Form onsubmit={merge}>
      <p>
        An expert can join 2 to 20 charts that touch. The sheet keeps the best record of each hex, and the
        charts are destroyed.
      </p>
      <ChartPicker legend="Charts to merge" bind:chosen={chartIds} many />
      <Field label="Title of the sheet"><input bind:value={title} required maxlength="120" /></Field>
      <ScaleSelect bind:value={scale} none="Their own" />
      <Button type="submit" variant="primary" disabled={chartIds.length < 2}>Merge them</Button>
    </Form>
  </Dialog>
{/if}
