<script lang="ts">
  import { mutate, query } from '$lib/api';
  import ChartPicker from '$lib/charts/ChartPicker.svelte';
  import { nameOf } from '$lib/charts/queries';
  import { Button, coins, Dialog, Form, toast } from '$lib/ui';
  import { FulfillContract } from './mutations';
  import { ContractOutcome, type Contract } from './queries';

  let { contract, onclose }: { contract: Contract; onclose: () => void } = $props();
  const outcome = query(ContractOutcome, () => ({ id: contract.id }));
  const isLost = $derived(outcome.data?.contract?.delivered === false);
  let chosen = $state<string[]>([]);

  async function deliver() {
    await mutate(FulfillContract, { input: { contractId: contract.id, chartId: chosen[0] } });
    toast(`Delivered. You are paid ${coins(contract.reward)}.`);
    onclose();
  }
</script>

<Dialog title="Deliver a chart" {onclose}>
  <Form onsubmit={deliver}>
    <p>It goes to {nameOf(contract.poster)} for good. Each hex asked for must meet the terms.</p>
    <ChartPicker legend="Chart" bind:chosen />
    {#if isLost}<p role="alert">
        <strong>Someone else delivered first. You keep your chart, and are not paid.</strong>
      </p>{/if}
    <Button type="submit" variant="primary" disabled={!chosen.length}>Deliver it</Button>
  </Form>
</Dialog>
