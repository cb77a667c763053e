<script lang="ts">
  import { mutate, paged } from '$lib/api';
  import { Async, Button, count, Dialog, Field, Form, label, LoadMore, toast } from '$lib/ui';
  import { ArchiveChart } from './mutations';
  import { ChartsToSubmit, type Guild } from './queries';

  let { guild, onclose }: { guild: Guild; onclose: () => void } = $props();
  const charts = paged(ChartsToSubmit, (data) => data.viewer.character?.charts);
  let chartId = $state('');

  async function submit() {
    const input = { guildId: guild.id, chartId, intake: guild.intake };
    const { entry } = (await mutate(ArchiveChart, { input })).archiveChart;
    toast(entry?.status === 'PENDING' ? 'The chart awaits a curator.' : 'The chart is in the archive.');
    onclose();
  }
</script>

<Dialog title="Submit a chart" {onclose}>
  <Async of={charts} empty="You hold no charts.">
    {#snippet children(held)}
      <Form onsubmit={submit}>
        <fieldset class="stack">
          <legend>Your charts</legend>
          {#each held as { id, title, kind, hexCount } (id)}
            <Field inline label={title} hint="{label(kind)} of {count(hexCount, 'hex', 'hexes')}">
              <input type="radio" name="chart" value={id} bind:group={chartId} required />
            </Field>
          {/each}
        </fieldset>
        <LoadMore of={charts} />
        {#if guild.intake === 'ORIGINAL'}
          <strong>This guild keeps the original: the chart leaves your hands for good.</strong>
        {:else}<p class="muted">The guild gets a copy, made at your skill.</p>{/if}
        <Button type="submit" variant="primary">Submit it</Button>
      </Form>
    {/snippet}
  </Async>
</Dialog>
