<!-- @component Edits a marker's text, or places a new marker if it has no id. -->
<script lang="ts">
  import { mutate, session } from '$lib/api';
  import { Button, Dialog, Field, Form, label } from '$lib/ui';
  import { coordsOf, hexName, type Hex } from '../hexes';
  import { EditMarker, PlaceMarker } from './operations';

  let {
    marker,
    onclose,
  }: { marker: { hex: Hex; id?: string; text?: string; kind?: string }; onclose: () => void } = $props();

  let text = $derived(marker.text ?? '');
  let kind = $derived(marker.kind ?? 'note');
  const kinds = $derived(['note', 'town', 'dungeon'].filter((each) => each !== marker.kind));

  async function save() {
    if (marker.id) await mutate(EditMarker, { input: { markerId: marker.id, text, kind } });
    else await mutate(PlaceMarker, { input: { hex: coordsOf(marker.hex), text, kind } });
    onclose();
  }
</script>

<Dialog title="Marker at {hexName(marker.hex)}" {onclose}>
  <Form onsubmit={save}>
    <Field label="Note"><textarea required rows="3" maxlength="2000" bind:value={text}></textarea></Field>
    {#if session.isMaster}
      <Field label="Kind" hint="A town or a dungeon can become a site, with its place.">
        <select bind:value={kind}>
          {#each [...(marker.kind ? [marker.kind] : []), ...kinds] as each (each)}<option value={each}>
              {label(each.toUpperCase())}
            </option>{/each}
        </select>
      </Field>
    {/if}
    <Button type="submit" variant="primary">Save the marker</Button>
  </Form>
</Dialog>
