<script lang="ts">
  import { goto } from '$app/navigation';
  import { link, mutate, session } from '$lib/api';
  import type { Audience } from '$lib/characters/audiences';
  import AudienceSelect from '$lib/characters/AudienceSelect.svelte';
  import { ListChart } from '$lib/trade/mutations';
  import { Button, coins, confirm, Dialog, Field, Form, MAX_COINS, toast } from '$lib/ui';
  import ConsumeDialog from './ConsumeDialog.svelte';
  import { CopyChart, DestroyChart, EditChart, GiveChart, ReverifyChart } from './mutations';
  import { maySend } from './permissions';
  import { chartLink, type Chart } from './queries';
  import SubmitDialog from './SubmitDialog.svelte';

  /** All that a chart's holder can do with it. */
  let { chart, editable, contacts }: { chart: Chart; editable: boolean; contacts: Audience[] } = $props();
  const chartId = $derived(chart.id);
  const listed = $derived(!!chart.listing);
  const canSend = $derived(maySend(chart));
  let dialog = $state<'retitle' | 'sell' | 'give' | 'consume' | 'submit'>();
  let title = $state('');
  let price = $state(20);
  let characterId = $state('');
  const onclose = () => (dialog = undefined);

  async function open(made: { id: string } | null, message: string) {
    toast(message);
    if (made) await goto(chartLink(made.id));
  }

  async function copy() {
    await open((await mutate(CopyChart, { input: { chartId } })).copyChart.chart, 'Here is the copy.');
  }

  async function reverify() {
    await open(
      (await mutate(ReverifyChart, { input: { chartId } })).reverifyChart.chart,
      'Here is the new original.',
    );
  }

  async function retitle() {
    await mutate(EditChart, { input: { chartId, title } });
    onclose();
  }

  async function sell() {
    await mutate(ListChart, { input: { chartId, price, title: title.trim() || null } });
    toast(`It is on the market for ${coins(price)}.`);
    onclose();
  }

  async function give() {
    await mutate(GiveChart, { input: { chartId, characterId } });
    toast('The chart has changed hands.');
    await goto(link('/charts'));
  }

  async function destroy() {
    const message = 'No one learns anything from it, and its listing and grants end.';
    if (!(await confirm({ title: `Destroy ${chart.title}?`, message, action: 'Destroy it', danger: true })))
      return;
    await mutate(DestroyChart, { input: { chartId } });
    toast('The chart is destroyed.');
    await goto(link('/charts'));
  }
</script>

<section class="card stack" aria-label="Workbench">
  <h2>Workbench</h2>
  <div class="tools">
    {#if canSend && session.can('TRADE', 'CHARTS_WRITE')}<Button
        variant="primary"
        disabled={listed}
        onclick={() => {
          title = '';
          dialog = 'sell';
        }}
      >
        Sell
      </Button>{/if}
    {#if session.can('CHARTS_WRITE')}
      <Button onclick={copy}>Copy</Button>
      {#if canSend}<Button disabled={listed} onclick={() => (dialog = 'give')}>Give</Button>{/if}
      {#if session.can('MAP_READ')}
        <Button disabled={listed} onclick={() => (dialog = 'consume')}>Consume</Button>
        {#if !chart.hasPlan}<Button
            title="Draw a new original, once you have explored all its hexes again"
            onclick={reverify}
          >
            Reverify
          </Button>{/if}
      {/if}
      <Button
        disabled={!editable}
        onclick={() => {
          title = chart.title;
          dialog = 'retitle';
        }}
      >
        Retitle
      </Button>
    {/if}
    {#if canSend && session.can('GUILD_READ', 'GUILD_WRITE')}<Button
        disabled={listed}
        onclick={() => (dialog = 'submit')}
      >
        Archive
      </Button>{/if}
    {#if session.can('CHARTS_WRITE')}<Button variant="danger" onclick={destroy}>Destroy</Button>{/if}
  </div>
  {#if listed}<p class="muted">While it is on sale, it cannot be changed or leave your hands.</p>
  {:else if !editable}<p class="muted">Only its maker can write on a chart, and never on a copy.</p>{/if}
</section>

{#if dialog === 'retitle'}
  <Dialog title="Retitle this chart" {onclose}>
    <Form onsubmit={retitle}>
      <Field label="Title"><input bind:value={title} required maxlength="120" /></Field>
      <Button type="submit" variant="primary">Save</Button>
    </Form>
  </Dialog>
{:else if dialog === 'sell'}
  <Dialog title="Sell this chart" {onclose}>
    <Form onsubmit={sell}>
      <Field label="Title on the cover" hint="Every shopper reads it. If empty, it is the chart's own.">
        <input bind:value={title} maxlength="120" placeholder={chart.title} />
      </Field>
      <Field label="Price in coins" hint="Shoppers see its cover and lineage, and none of its ground.">
        <input type="number" min="1" max={MAX_COINS} required bind:value={price} />
      </Field>
      <Button type="submit" variant="primary">List it</Button>
    </Form>
  </Dialog>
{:else if dialog === 'give'}
  <Dialog title="Give this chart away" {onclose}>
    <Form onsubmit={give}>
      <p>It leaves your hands, and its grants end.</p>
      <AudienceSelect options={contacts.filter((each) => each.scope === 'CHARACTER')} bind:id={characterId} />
      <Button type="submit" variant="primary">Give it</Button>
    </Form>
  </Dialog>
{:else if dialog === 'consume'}
  <ConsumeDialog {chartId} hasPlan={chart.hasPlan} {onclose} />
{:else if dialog === 'submit'}
  <SubmitDialog {chartId} {onclose} />
{/if}

<style>
  .tools {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(6rem, 1fr));
    gap: 0.4rem;
  }
</style>
