<script lang="ts">
  import ChartPicker from '$lib/charts/ChartPicker.svelte';
  import { submitChart } from '$lib/charts/submitting';
  import { Button, Dialog, Form } from '$lib/ui';
  import type { Guild } from './queries';

  let { guild, onclose }: { guild: Guild; onclose: () => void } = $props();
  let chosen = $state<string[]>([]);

  async function submit() {
    await submitChart(chosen[0], guild);
    onclose();
  }
</script>

<Dialog title="Submit a chart" {onclose}>
  <Form onsubmit={submit}>
    <ChartPicker legend="Your charts" bind:chosen allowListed={guild.intake !== 'ORIGINAL'} />
    {#if guild.intake === 'ORIGINAL'}
      <strong>This guild keeps the original: the chart leaves your hands for good.</strong>
    {:else}<p class="muted">The guild gets a copy, made at your skill.</p>{/if}
    <Button type="submit" variant="primary" disabled={!chosen.length}>Submit it</Button>
  </Form>
</Dialog>
