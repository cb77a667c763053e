<!-- @component Places and removes the guild's pins on one hex. -->
<script lang="ts">
  import { mutate } from '$lib/api';
  import { coordsOf } from '$lib/map/hexes';
  import type { Hex, MapMarker } from '$lib/map/types';
  import { Button, Field, Form } from '$lib/ui';
  import { DeleteMarker, PlaceMarker } from './mutations';

  let { mapId, hex, pins }: { mapId: string; hex: Hex; pins: MapMarker[] } = $props();
  let text = $state('');

  async function place() {
    await mutate(PlaceMarker, { input: { mapId, hex: coordsOf(hex), text, kind: 'note' } });
    text = '';
  }
</script>

<div class="stack">
  {#each pins as pin (pin.id)}
    <Button small variant="danger" onclick={() => mutate(DeleteMarker, { input: { markerId: pin.id } })}>
      <span>Remove “{pin.text}”</span>
    </Button>
  {/each}
  <Form onsubmit={place}>
    <Field label="A pin for the guild"><input bind:value={text} required maxlength="2000" /></Field>
    <Button small type="submit">Pin it</Button>
  </Form>
</div>

<style>
  div {
    width: 100%;
  }
  span {
    display: block;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
