<script lang="ts">
  import { mutate } from '$lib/api';
  import type { Hex } from '$lib/map/types';
  import { Button, count, Dialog, Field, Form, toast } from '$lib/ui';
  import { PostWorkOrder } from './operations';

  const HINTS = {
    SURVEY: 'Any chart that betters the merged map will do, and so will new field work.',
    VERIFY: 'Only field work from now on will do.',
  };

  let {
    guildId,
    hexes,
    onposted,
    onclose,
  }: { guildId: string; hexes: Hex[]; onposted: () => void; onclose: () => void } = $props();
  let title = $state('');
  let kind = $state<keyof typeof HINTS>('SURVEY');
  let terrainOnly = $state(false);

  async function post() {
    const detail = kind === 'SURVEY' && terrainOnly ? 'TERRAIN_ONLY' : 'FULL';
    await mutate(PostWorkOrder, { input: { guildId, kind, title, hexes, detail } });
    toast('The order is posted.');
    onposted();
    onclose();
  }
</script>

<Dialog title="Order work on {count(hexes.length, 'hex', 'hexes')}" {onclose}>
  <Form onsubmit={post}>
    <Field label="Title"><input bind:value={title} required maxlength="120" /></Field>
    <Field label="Work" hint={HINTS[kind]}>
      <select bind:value={kind}>
        <option value="SURVEY">Survey</option><option value="VERIFY">Verify</option>
      </select>
    </Field>
    {#if kind === 'SURVEY'}
      <Field inline label="The terrain alone is enough">
        <input type="checkbox" bind:checked={terrainOnly} />
      </Field>
    {/if}
    <p class="muted">Only members who may read the archive see it.</p>
    <Button type="submit" variant="primary">Post the order</Button>
  </Form>
</Dialog>
