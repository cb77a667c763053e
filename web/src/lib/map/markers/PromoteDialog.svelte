<!-- @component Makes a site of one of the game master's markers, and opens its place. -->
<script lang="ts">
  import { goto } from '$app/navigation';
  import { mutate } from '$lib/api';
  import { placeLink } from '$lib/places/actions';
  import { Button, Dialog, Field, Form } from '$lib/ui';
  import { hexName } from '../hexes';
  import type { MapMarker } from '../types';
  import { PromoteMarker } from './operations';

  let { marker, onclose }: { marker: MapMarker; onclose: () => void } = $props();

  let name = $derived(marker.text.split('\n')[0].slice(0, 120));

  async function promote() {
    const { place } = (await mutate(PromoteMarker, { input: { markerId: marker.id, name } })).promoteMarker;
    if (place) await goto(placeLink(place));
  }
</script>

<Dialog title="Make a {marker.kind.toLowerCase()} at {hexName(marker.hex)}" {onclose}>
  <Form onsubmit={promote}>
    <Field label="Its name" hint="Players who find it read this. The marker stays if it says more.">
      <input required maxlength="120" bind:value={name} />
    </Field>
    <Button type="submit" variant="primary">Make it and go in</Button>
  </Form>
</Dialog>
