<script lang="ts">
  import { mutate } from '$lib/api';
  import { bare, hexName, type Hex } from '$lib/map/hexes';
  import { Button, Dialog, Field, Form, label } from '$lib/ui';
  import { EditChart } from './commands';
  import type { Chart } from './queries';

  let { chart, hex, onclose }: { chart: Chart; hex: Hex; onclose: () => void } = $props();
  const LAYERS = ['NOTE', 'SITE', 'HAZARD'] as const;
  let layer = $state<(typeof LAYERS)[number]>('NOTE');
  let text = $state('');

  async function write() {
    const annotations = [...(chart.annotations ?? []), { hex, layer, text }].map((note) => ({
      hex: bare(note.hex),
      layer: note.layer,
      text: note.text ?? '',
    }));
    await mutate(EditChart, { input: { chartId: chart.id, annotations } });
    onclose();
  }
</script>

<Dialog title="Annotate {hexName(hex)}" {onclose}>
  <Form onsubmit={write}>
    <Field label="Text"><input bind:value={text} required /></Field>
    <Field label="Layer" hint="Copying loses notes first, and hazards last.">
      <select bind:value={layer}>
        {#each LAYERS as each (each)}<option value={each}>{label(each)}</option>{/each}
      </select>
    </Field>
    <Button type="submit" variant="primary">Write it</Button>
  </Form>
</Dialog>
