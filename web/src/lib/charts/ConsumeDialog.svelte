<script lang="ts">
  import { goto } from '$app/navigation';
  import { graphql, link, mutate, query, session } from '$lib/api';
  import { Async, Button, count, Dialog, Form, toast } from '$lib/ui';
  import { ConsumeChart } from './mutations';

  let { chartId, hasPlan, onclose }: { chartId: string; hasPlan: boolean; onclose: () => void } = $props();

  const Preview = graphql(`
    query ConsumePreview($chartId: ID!, $content: Boolean!) {
      chart(id: $chartId) {
        consumePreview {
          charted
          surveyed
          rumored
          stale
          unchanged
          decisions @include(if: $content) {
            disputed
          }
        }
      }
    }
  `);
  const OUTCOMES = [
    ['charted', 'Charted', 'in full, and fit to rely on'],
    ['surveyed', 'Surveyed', 'the terrain alone'],
    ['rumored', 'Rumored', 'too doubtful for more than a hint'],
    ['stale', 'Stale', 'in full, but out of date'],
    ['unchanged', 'Unchanged', 'your map is as good already'],
  ] as const;
  const preview = query(Preview, () => ({ chartId, content: session.can('CONTENT_READ') }));

  async function consume() {
    const { charted, surveyed, rumored, stale } = (await mutate(ConsumeChart, { input: { chartId } }))
      .consumeChart;
    const learned = (charted ?? 0) + (surveyed ?? 0) + (rumored ?? 0) + (stale ?? 0);
    toast(`Your map took ${count(learned, 'hex', 'hexes')} from the chart.`);
    await goto(link('/charts'));
  }
</script>

<Dialog title="Consume this chart" {onclose}>
  <Async of={preview}>
    {#snippet children({ chart })}
      {const hexes = $derived(chart?.consumePreview)}
      {#if hexes}
        {const disputed = $derived(hexes.decisions?.filter((it) => it.disputed).length)}
        <Form onsubmit={consume}>
          <p>The chart is destroyed, and your map takes what is better than its own.</p>
          {#if hasPlan}<p><strong>Its plan is lost: a map holds only hexes.</strong></p>{/if}
          <table>
            <thead><tr><th>On your map</th><th>Hexes</th></tr></thead>
            <tbody>
              {#each OUTCOMES as [key, name, meaning] (key)}
                <tr><td><b>{name}</b> <span class="muted">{meaning}</span></td><td>{hexes[key]}</td></tr>
              {/each}
            </tbody>
          </table>
          {#if disputed}<p>
              <strong>
                It disagrees with your map, so {count(disputed, 'hex', 'hexes')} will be disputed.
              </strong>
            </p>
          {:else if !(hexes.charted + hexes.surveyed + hexes.rumored + hexes.stale)}<p>
              <strong>You would learn nothing from it.</strong>
            </p>{/if}
          <Button type="submit" variant="primary">Consume it</Button>
        </Form>
      {/if}
    {/snippet}
  </Async>
</Dialog>
