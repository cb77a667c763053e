<!-- @component What a lost character can do about it. -->
<script lang="ts">
  import { mutate, session } from '$lib/api';
  import ChartPicker from '$lib/charts/ChartPicker.svelte';
  import { hexName, type Hex } from '$lib/map/hexes';
  import { attempt, Button, count, Form } from '$lib/ui';
  import { PutChartAway, TakeFix } from './operations';

  const AIDS = { NONE: 'the lie of the land', STARS: 'the stars', SUN: 'the sun', COMPASS: 'your compass' };

  interface Props {
    reckoning: Hex;
    fix: { error: number; aid: keyof typeof AIDS; chartId: string } | null;
  }

  let { reckoning, fix }: Props = $props();
  let chosen = $state<string[]>([]);
  const acts = $derived(session.can('EXPEDITIONS_WRITE'));
</script>

<section class="card stack" aria-label="Bearings">
  <h2>You are lost</h2>
  {#if fix}
    {const chartId = $derived(fix.chartId)}
    <p>
      By the chart and {AIDS[fix.aid]}, you are within {count(fix.error, 'hex', 'hexes')} of {hexName(
        reckoning,
      )}.
    </p>
    {#if acts}
      <Button onclick={() => attempt(() => mutate(PutChartAway, { chartId }))}>Put the chart away</Button>
    {/if}
  {:else}
    <p>By your reckoning you are at {hexName(reckoning)}, but you may have strayed.</p>
    {#if acts && session.can('CHARTS_READ')}
      <Form onsubmit={() => mutate(TakeFix, { chartId: chosen[0] ?? '' })}>
        <ChartPicker legend="A chart of this ground" bind:chosen allowListed />
        <Button type="submit" disabled={!chosen.length}>Take a fix</Button>
      </Form>
    {/if}
  {/if}
  <p class="muted">
    What you see goes on your map once you reach a town, a charted road, or ground that you know.
  </p>
</section>
