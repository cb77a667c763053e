<script lang="ts">
  import LanguageSelect from '$lib/characters/LanguageSelect.svelte';
  import { hexName, type Hex } from '$lib/map/hexes';
  import { Button, Dialog, Field, Form, label } from '$lib/ui';
  import type { Chart } from '../queries';
  import { annotate } from './rewriting';

  let { chart, hex, onclose }: { chart: Chart; hex: Hex; onclose: () => void } = $props();
  const LAYERS = ['NOTE', 'SITE', 'HAZARD'] as const;
  let layer = $state<(typeof LAYERS)[number]>('NOTE');
  let text = $state('');
  let language = $state<string | null>(null);

  async function write() {
    await annotate(chart.id, { hex, layer, text, language: language ?? '' });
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
    <LanguageSelect bind:value={language} />
    <Button type="submit" variant="primary">Write it</Button>
  </Form>
</Dialog>
