<!-- @component Edits a marker's text, or places a new marker if it has no id. -->
<script lang="ts">
  import { mutate } from '$lib/api';
  import { Button, Dialog, Field, Form } from '$lib/ui';
  import { coordsOf, hexName, type Hex } from '../hexes';
  import { EditMarker, PlaceMarker } from './operations';

  let { marker, onclose }: { marker: { hex: Hex; id?: string; text?: string }; onclose: () => void } =
    $props();

  let text = $derived(marker.text ?? '');

  async function save() {
    if (marker.id) await mutate(EditMarker, { input: { markerId: marker.id, text } });
    else await mutate(PlaceMarker, { input: { hex: coordsOf(marker.hex), text } });
    onclose();
  }
</script>

<Dialog title="Marker at {hexName(marker.hex)}" {onclose}>
  <Form onsubmit={save}>
    <Field label="Note"><textarea required rows="3" maxlength="2000" bind:value={text}></textarea></Field>
    <Button type="submit" variant="primary">Save the marker</Button>
  </Form>
</Dialog>
