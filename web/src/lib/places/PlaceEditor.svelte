<!-- @component The game master's editor for a place: its name and description, pictures and encounters. -->
<script lang="ts">
  import { goto } from '$app/navigation';
  import { mutate } from '$lib/api';
  import { Button, confirm, Dialog, Field, Form, label, toast } from '$lib/ui';
  import { placeLink } from './actions';
  import { freeSpot } from './free-spot';
  import { isEncounter } from './levels';
  import { CreatePlace, CreatePlaceToken, DeletePlace, EditPlace, type Place } from './operations';
  import Pictures from './Pictures.svelte';

  let { place }: { place: Place } = $props();
  const TOKENS = { SHOP: 'SHOPKEEPER', QUEST: 'LOCATION', COMBAT: 'ENEMY' } as const;
  type Kind = keyof typeof TOKENS;

  const placeId = $derived(place.id);
  const isWorld = $derived(place.kind === 'WORLD');
  const kinds = $derived<Kind[]>(place.kind === 'SETTLEMENT' ? ['SHOP', 'QUEST', 'COMBAT'] : ['COMBAT']);
  let text = $state<{ name: string; description: string }>();
  let encounter = $state<{ name: string; kind: Kind }>();

  async function describe({ name, description }: NonNullable<typeof text>) {
    await mutate(EditPlace, { input: { placeId, description, name: name === place.name ? null : name } });
    text = undefined;
  }

  async function add({ name, kind }: NonNullable<typeof encounter>) {
    const linkId = (await mutate(CreatePlace, { input: { parentId: placeId, name, kind } })).createPlace.place
      ?.id;
    encounter = undefined;
    const token = { placeId, linkId, name, kind: TOKENS[kind], ...freeSpot(place.tokens) };
    await mutate(CreatePlaceToken, { input: { ...token, zoom: 'CONTINENT', hidden: true } });
    toast('Its token is near the middle, and hidden. Drag it into place, then show it.');
  }

  async function publish(published: boolean) {
    const message = 'Every player will see its pictures, and each token that is not hidden.';
    if (!published || (await confirm({ title: 'Publish it in the atlas?', message, action: 'Publish' })))
      await mutate(EditPlace, { input: { placeId, published } });
  }

  async function remove() {
    const { parent } = place;
    const message = isEncounter(place)
      ? 'Its pictures and tokens go with it, as does the token that leads to it.'
      : 'Its pictures, tokens and encounters go with it.';
    if (!(await confirm({ title: `Delete ${place.name}?`, message, action: 'Delete', danger: true }))) return;
    await mutate(DeletePlace, { input: { placeId } });
    if (parent) await goto(placeLink(parent));
  }
</script>

<h2>Editing</h2>
<p class="muted">Shift-click to add a token, and drag one to move it.</p>
{#if isWorld}<p>{place.published ? 'This is published in the atlas.' : 'Only you can see this.'}</p>{/if}
<div class="cluster">
  <Button small onclick={() => (text = { name: place.name, description: place.description ?? '' })}>
    Describe
  </Button>
  {#if isWorld}
    <Button small onclick={() => publish(!place.published)}>
      {place.published ? 'Withdraw' : 'Publish in the atlas'}
    </Button>
  {:else}
    {#if !isEncounter(place)}
      <Button small onclick={() => (encounter = { name: '', kind: kinds[0] })}>Add an encounter</Button>
    {/if}
    <Button small variant="danger" onclick={remove}>Delete place</Button>
  {/if}
</div>
<Pictures {place} />

{#if text}
  <Dialog title="Describe {place.name}" onclose={() => (text = undefined)}>
    <Form onsubmit={() => text && describe(text)}>
      {#if !isWorld}<Field label="Name">
          <input bind:value={text.name} required maxlength="120" />
        </Field>{/if}
      <Field label="Description">
        <textarea bind:value={text.description} rows="5" maxlength="2000"></textarea>
      </Field>
      <Button type="submit" variant="primary">Save</Button>
    </Form>
  </Dialog>
{:else if encounter}
  <Dialog title="A new encounter" onclose={() => (encounter = undefined)}>
    <Form onsubmit={() => encounter && add(encounter)}>
      <Field label="Name"><input bind:value={encounter.name} required maxlength="120" /></Field>
      <Field label="Kind">
        <select bind:value={encounter.kind}>
          {#each kinds as kind (kind)}<option value={kind}>{label(kind)}</option>{/each}
        </select>
      </Field>
      <Button type="submit" variant="primary">Add it</Button>
    </Form>
  </Dialog>
{/if}
