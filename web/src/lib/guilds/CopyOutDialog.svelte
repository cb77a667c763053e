<script lang="ts">
  import { mutate, type VariablesOf } from '$lib/api';
  import type { Scale } from '$lib/charts/scales';
  import ScaleSelect from '$lib/charts/ScaleSelect.svelte';
  import type { Hex } from '$lib/map/types';
  import { Button, count, Dialog, Field, Form, label, toast } from '$lib/ui';
  import { CopyFromArchive } from './mutations';

  type Kind = VariablesOf<typeof CopyFromArchive>['input']['kind'];
  const SHAPES: Record<Kind, string> = {
    TILE_SNAPSHOT: 'Up to three hexes that touch.',
    ROUTE_CHART: 'A path, in the order in which you picked it.',
    MAP_SHEET: 'Connected hexes. It takes a skilled cartographer.',
    SITE_CHART: 'A site and its approach. It takes a skilled cartographer.',
  };

  let {
    guildId,
    hexes,
    oncopied,
    onclose,
  }: { guildId: string; hexes: Hex[]; oncopied: () => void; onclose: () => void } = $props();
  let scale = $state<Scale>('REGIONAL');
  let title = $state('');
  let kind = $derived<Kind>(hexes.length > 3 ? 'MAP_SHEET' : 'TILE_SNAPSHOT');

  async function copy() {
    await mutate(CopyFromArchive, { input: { guildId, kind, scale, title, hexes, annotations: [] } });
    toast(`${title} is among your charts.`);
    oncopied();
    onclose();
  }
</script>

<Dialog title="Copy {count(hexes.length, 'hex', 'hexes')} out" {onclose}>
  <Form onsubmit={copy}>
    <Field label="Title"><input bind:value={title} required maxlength="120" /></Field>
    <Field label="Kind" hint={SHAPES[kind]}>
      <select bind:value={kind}>
        {#each Object.keys(SHAPES) as each (each)}<option value={each}>{label(each)}</option>{/each}
      </select>
    </Field>
    <ScaleSelect bind:value={scale} />
    <p class="muted">A copy loses some quality, by your skill. Consume it to add it to your own map.</p>
    <Button type="submit" variant="primary">Make the copy</Button>
  </Form>
</Dialog>
