<script lang="ts">
  import { mutate, session } from '$lib/api';
  import AreaProgress from '$lib/characters/AreaProgress.svelte';
  import { coordsOf, hexName } from '$lib/map/hexes';
  import { Button, count, Field, Form, label } from '$lib/ui';
  import Estimate from './Estimate.svelte';
  import { StartExpedition } from './operations';
  import type { ExpeditionPlan } from './plan.svelte';
  import type { ExpeditionInput, OwnCharacter } from './types';

  let { plan = $bindable(), me }: { plan: ExpeditionPlan; me: OwnCharacter } = $props();

  const KINDS: Record<ExpeditionInput['kind'], string> = {
    AREA_SWEEP: 'Explores around the target, and surveys the next ring.',
    ROUTE_SURVEY: 'Explores every hex of the way, and surveys those beside it.',
    MARCH: 'The quickest. Learns only the terrain underfoot.',
    SITE_VERIFICATION:
      "Explores a site, a lead, a rumored hex, or one that is stale or disputed on your map or in a guild's archive, and its neighbours.",
    EMERGENCY_RECON: 'Surveys the hazards around the target, and nothing else.',
  };
  const isLeader = $derived(me.party?.leader?.id === me.id);
  const here = $derived(me.position ?? me.bearings?.reckoning);
  const where = $derived(plan.goal ?? here);

  async function setOut() {
    if (!plan.input) return;
    await mutate(StartExpedition, { input: plan.input });
    plan.clear();
  }
</script>

<Form onsubmit={setOut}>
  <h2>Plan an expedition</h2>
  <Field label="Kind" hint={KINDS[plan.kind]}>
    <select bind:value={plan.kind}>
      {#each Object.keys(KINDS) as kind (kind)}<option value={kind}>{label(kind)}</option>{/each}
    </select>
  </Field>
  <fieldset class="cluster">
    <legend>Way</legend>
    <Field label="To a target" inline><input type="radio" value="target" bind:group={plan.way} /></Field>
    <Field label="Drawn path" inline><input type="radio" value="path" bind:group={plan.way} /></Field>
  </fieldset>
  <div class="cluster spread">
    {#if plan.way === 'target'}
      <p>{plan.target ? `Target: ${hexName(plan.target)}` : 'Pick a hex on the map.'}</p>
      <Button small onclick={() => (plan.target = here && coordsOf(here))}>Where I stand</Button>
    {:else if plan.path.length}
      <p>{count(plan.path.length, 'hex', 'hexes')}</p>
      <Button small onclick={() => plan.stepBack()}>Undo a step</Button>
    {:else}
      <p>Pick hexes on the map, one after another.</p>
    {/if}
  </div>
  {#if isLeader}
    <Field label="Take the party" inline><input type="checkbox" bind:checked={plan.withParty} /></Field>
    {#if session.can('CHARTS_WRITE')}
      <Field label="Auto-share a chart with the party" inline>
        <input type="checkbox" bind:checked={plan.autoShare} />
      </Field>
    {/if}
  {/if}
  {#if plan.input}<Estimate {plan} />{/if}
  {#if where}<AreaProgress hex={where} />{/if}
  <div class="cluster">
    <Button type="submit" variant="primary" disabled={!plan.preview || !session.can('EXPEDITIONS_WRITE')}>
      Set out
    </Button>
    {#if plan.input}<Button variant="quiet" onclick={() => plan.clear()}>Clear the plan</Button>{/if}
  </div>
</Form>
