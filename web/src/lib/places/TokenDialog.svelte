<!-- @component Edits a token, or creates one if `token` is only a position. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { mutate, paged } from '$lib/api';
  import type { Point } from '$lib/map/hexes';
  import { Button, confirm, Dialog, Field, Form, label, LoadMore, MAX_INT } from '$lib/ui';
  import { ICONS } from './icons';
  import { isEncounter, ZOOMS } from './levels';
  import {
    AllPlaces,
    CreatePlaceToken,
    DeletePlaceToken,
    EditPlaceToken,
    type Place,
    type Token,
  } from './operations';

  let { place, token, onclose }: { place: Place; token: Token | Point; onclose: () => void } = $props();
  const KINDS: Token['kind'][] = ['LOCATION', 'SHOPKEEPER', 'ENEMY'];

  const old = untrack(() => ('id' in token ? token : undefined));
  const form = $state({
    name: old?.name ?? '',
    kind: old?.kind ?? KINDS[0],
    icon: old && old.icon !== old.kind.toLowerCase() ? old.icon : '',
    tooltip: old?.tooltip ?? '',
    zoom: old?.zoom ?? ZOOMS[0],
    hidden: old?.hidden ?? false,
    linkId: old?.link?.id ?? null,
    ...untrack(() => ({ x: token.x, y: token.y })),
  });
  let q = $state(old?.hex?.q ?? null);
  let r = $state(old?.hex?.r ?? null);

  const others = paged(AllPlaces, (data) => data.admin.places);
  const links = $derived(
    [...place.encounters, place.parent, old?.link, ...(others.data ?? [])]
      .filter((each) => !!each)
      .filter(({ id }, index, all) => id !== place.id && all.findIndex((each) => each.id === id) === index),
  );

  async function save() {
    const fields = {
      ...form,
      icon: form.icon || form.kind.toLowerCase(),
      hex: q === null || r === null ? null : { q, r },
    };
    if (old) await mutate(EditPlaceToken, { input: { tokenId: old.id, ...fields } });
    else await mutate(CreatePlaceToken, { input: { placeId: place.id, ...fields } });
    onclose();
  }

  async function remove({ id: tokenId, name }: Token) {
    if (
      !(await confirm({
        title: `Delete ${name}?`,
        message: 'A place that it leads to stays.',
        action: 'Delete',
        danger: true,
      }))
    )
      return;
    await mutate(DeletePlaceToken, { input: { tokenId } });
    onclose();
  }
</script>

<Dialog title={old ? `Edit ${old.name}` : 'A new token'} {onclose}>
  <Form onsubmit={save}>
    <Field label="Name"><input bind:value={form.name} required maxlength="120" /></Field>
    <Field label="Tooltip"><textarea bind:value={form.tooltip} rows="2" maxlength="2000"></textarea></Field>
    <div class="pairs">
      <Field label="Kind">
        <select bind:value={form.kind}>
          {#each KINDS as kind (kind)}<option value={kind}>{label(kind)}</option>{/each}
        </select>
      </Field>
      <Field label="Icon">
        <select bind:value={form.icon}>
          <option value="">As its kind</option>
          {#if old && !ICONS.has(old.icon)}<option value={old.icon}>{old.icon}</option>{/if}
          {#each ICONS.keys() as icon (icon)}<option value={icon}>{label(icon.toUpperCase())}</option>{/each}
        </select>
      </Field>
      <Field label="Leads to">
        <select bind:value={form.linkId}>
          <option value={null}>Nowhere</option>
          {#each links as { id, name } (id)}<option value={id}>{name}</option>{/each}
        </select>
      </Field>
      <Field label="Shows from">
        <select bind:value={form.zoom} disabled={isEncounter(place)}>
          {#each ZOOMS as zoom (zoom)}<option value={zoom}>{label(zoom)}</option>{/each}
        </select>
      </Field>
      <Field label="Across, 0 to 1">
        <input type="number" min="0" max="1" step="any" required bind:value={form.x} />
      </Field>
      <Field label="Down, 0 to 1">
        <input type="number" min="0" max="1" step="any" required bind:value={form.y} />
      </Field>
      <Field label="Offers travel to q">
        <input type="number" min={-MAX_INT} max={MAX_INT} required={r !== null} bind:value={q} />
      </Field>
      <Field label="and r">
        <input type="number" min={-MAX_INT} max={MAX_INT} required={q !== null} bind:value={r} />
      </Field>
    </div>
    <LoadMore of={others} />
    <Field inline label="Hidden from players"><input type="checkbox" bind:checked={form.hidden} /></Field>
    <div class="cluster spread">
      <Button type="submit" variant="primary">Save</Button>
      {#if old}<Button variant="danger" onclick={() => remove(old)}>Delete token</Button>{/if}
    </div>
  </Form>
</Dialog>

<style>
  .pairs {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 0.75rem;
  }
</style>
