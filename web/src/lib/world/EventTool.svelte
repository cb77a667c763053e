<script lang="ts">
  import { keepDraft, mutate } from '$lib/api';
  import { hexName } from '$lib/map/hexes';
  import { around, type WorkspaceState } from '$lib/master/workspace.svelte';
  import { Button, count, Field, Form, toast } from '$lib/ui';
  import FieldPair from '$lib/ui/FieldPair.svelte';
  import { RaiseEvent } from './operations';

  let { workspace }: { workspace: WorkspaceState } = $props();
  let radius = $state(3);
  let kind = $state('storm');
  let freshnessLoss = $state(20);
  let driftMultiplier = $state(2);
  let days = $state(3);
  keepDraft(
    'event',
    () => ({ radius, kind, freshnessLoss, driftMultiplier, days }),
    (kept) => ({ radius, kind, freshnessLoss, driftMultiplier, days } = kept),
  );

  const center = $derived(workspace.pickedHex);
  $effect(() => workspace.use(() => ({ selected: center && around(center, radius) })));

  async function raise() {
    if (!center) return;
    const durationMinutes = Math.round(days * 1440);
    await mutate(RaiseEvent, {
      input: { kind, center, radius, freshnessLoss, driftMultiplier, durationMinutes, edits: [] },
    });
    toast(`The ${kind} is raised.`);
  }
</script>

<Form onsubmit={raise}>
  <p class="muted">An event ages every record of the ground that it covers. Pick its centre on a map.</p>
  <Field label="Kind"><input bind:value={kind} required placeholder="raid, storm, plague…" /></Field>
  <Field label="Radius: {count(radius, 'hex', 'hexes')}">
    <input type="range" min="0" max="30" bind:value={radius} />
  </Field>
  <Field label="Freshness lost at once: {freshnessLoss}">
    <input type="range" min="0" max="100" bind:value={freshnessLoss} />
  </Field>
  <FieldPair>
    <Field label="Drift multiplier">
      <input type="number" min="1" max="100" step="any" required bind:value={driftMultiplier} />
    </Field>
    <Field label="Days it lasts">
      <input type="number" min="0" max="3650" step="any" required bind:value={days} />
    </Field>
  </FieldPair>
  <Button type="submit" variant="primary" disabled={!center}>
    {center ? `Raise it at ${hexName(center)}` : 'Pick a hex first'}
  </Button>
</Form>
