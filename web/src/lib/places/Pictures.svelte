<!-- @component Uploading a place's images, and removing them. -->
<script lang="ts">
  import { mutate, upload } from '$lib/api';
  import { Button, confirm, Field, Form, label, toast } from '$lib/ui';
  import { isEncounter, ZOOMS } from './levels';
  import { DeletePlaceImages, type Place, type Zoom } from './operations';

  let { place }: { place: Place } = $props();
  let chooser: HTMLInputElement;
  let level = $state('');

  async function send() {
    const file = chooser.files?.[0];
    if (!file) return;
    await upload(`/places/${place.id}/image${level && `?zoom=${level}`}`, file, 'PUT');
    chooser.value = '';
    toast('The picture is up.');
  }

  async function remove(zoom: Zoom) {
    if (await confirm({ title: 'Remove this picture?', action: 'Remove', danger: true }))
      await mutate(DeletePlaceImages, { input: { placeId: place.id, zoom } });
  }
</script>

<Form onsubmit={send}>
  <Field label="Picture" hint="PNG, JPEG, WebP, GIF or BMP, up to 32 MiB.">
    <input
      type="file"
      accept="image/png,image/jpeg,image/webp,image/gif,image/bmp"
      required
      bind:this={chooser}
    />
  </Field>
  {#if !isEncounter(place)}
    <Field label="For" hint="The picture of each level should cover the same ground.">
      <select bind:value={level}>
        <option value="">Every level, made from this one</option>
        {#each ZOOMS as zoom (zoom)}<option value={zoom}>{label(zoom)} alone</option>{/each}
      </select>
    </Field>
  {/if}
  <Button type="submit">Upload</Button>
</Form>
<ul class="plain">
  {#each place.images ?? [] as { zoom, width, height } (zoom)}
    <li class="cluster spread">
      <span>{label(zoom)} <span class="muted">{width} × {height}</span></span>
      <Button
        small
        variant="quiet"
        aria-label="Remove the {label(zoom)} picture"
        onclick={() => remove(zoom)}
      >
        Remove
      </Button>
    </li>
  {/each}
</ul>
