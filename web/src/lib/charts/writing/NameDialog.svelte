<script lang="ts">
  import LanguageSelect from '$lib/characters/LanguageSelect.svelte';
  import { sameHex } from '$lib/map/hexes';
  import { Button, count, Dialog, Field, Form, label } from '$lib/ui';
  import type { Chart } from '../queries';
  import { rename } from './rewriting';
  import type { Feature } from './writing';

  let { chart, feature, onclose }: { chart: Chart; feature: Feature; onclose: () => void } = $props();
  let text = $state('');
  let language = $state<string | null>(null);
  const what = $derived(
    feature.siteKind
      ? `this ${label(feature.siteKind).toLowerCase()}`
      : count(feature.hexes.length, 'hex', 'hexes'),
  );

  async function write() {
    // A site can cover several hexes, so look for a name that was given to it through another of them.
    const same = chart.names?.find(
      (each) => feature.siteKind && each.siteKind && each.hexes.some((hex) => sameHex(hex, feature.hexes[0])),
    );
    await rename(chart.id, same ?? feature, { text, language: language ?? '' });
    onclose();
  }
</script>

<Dialog title="Name {what}" {onclose}>
  <Form onsubmit={write}>
    <Field label="Name"><input bind:value={text} required maxlength="120" /></Field>
    <LanguageSelect bind:value={language} />
    <Button type="submit" variant="primary">Write it</Button>
  </Form>
</Dialog>
