<!-- @component The game master uploads a sheet of tiles, and says which tile draws what. -->
<script lang="ts">
  import { keepDraft, mutate, upload, type VariablesOf } from '$lib/api';
  import { TERRAIN_COLOURS } from '$lib/map/render/inks';
  import { SQUARES } from '$lib/places/draw-grid';
  import { attempt, Button, confirm, Field, Form, label, toast } from '$lib/ui';
  import { declared } from '../declared/declared.svelte';
  import { SetTileArt } from './operations';
  import Tile from './Tile.svelte';
  import { tileArt } from './tile-art.svelte';

  const PARTS = ['terrains', 'squares'] as const;
  type Part = (typeof PARTS)[number];

  const sheet = $derived(tileArt.sheet);
  /** What has been chosen and not saved. Null is no tile. */
  let changes = $state<Record<Part, Record<string, number | null>>>({ terrains: {}, squares: {} });
  let picking = $state<[Part, string]>(['terrains', 'PLAINS']);
  keepDraft(
    'tile art',
    () => changes,
    (kept) => (changes = kept),
  );

  const once = (names: string[]) => names.filter((name, index) => names.indexOf(name) === index);
  const names = $derived({
    terrains: once([
      ...declared.terrainNames,
      ...Object.keys(TERRAIN_COLOURS),
      ...(sheet?.terrains.map(({ name }) => name) ?? []),
    ]),
    squares: SQUARES,
  });
  const tileOf = (part: Part, name: string) =>
    changes[part][name] !== undefined
      ? changes[part][name]
      : (sheet?.[part].find((each) => each.name === name)?.tile ?? null);

  async function set(input: VariablesOf<typeof SetTileArt>['input'], done: string) {
    await mutate(SetTileArt, { input });
    changes = { terrains: {}, squares: {} };
    toast(done);
  }

  function save() {
    const [terrains, squares] = PARTS.map((part) =>
      names[part].flatMap((name) => {
        const tile = tileOf(part, name);
        return tile === null ? [] : [{ name, tile }];
      }),
    );
    return set({ terrains, squares }, 'The tiles are saved.');
  }

  const mayLoseSheet = async (action: string) =>
    !sheet ||
    confirm({
      title: 'Give up the present sheet?',
      message: 'Its choices go with it.',
      action,
      danger: true,
    });

  async function sendSheet({ currentTarget: chooser }: { currentTarget: HTMLInputElement }) {
    const file = chooser.files?.[0];
    if (file) await attempt(() => upload('/world/tiles', file, 'PUT'));
    chooser.value = '';
  }
</script>

<section class="card stack" aria-label="Tile art">
  <p class="muted">Every player sees these tiles, on close-up maps and in places.</p>
  <Field label="A sheet of tiles" hint="64 by 64 pixels each, with no gaps, and at most 32 a side.">
    <input type="file" accept="image/*" onchange={sendSheet} />
  </Field>
  <div class="cluster">
    <Button
      onclick={async () =>
        (await mayLoseSheet('Replace it')) && set({ sample: true }, 'The sample is in use.')}
    >
      Use Fogline's sample
    </Button>
    {#if sheet}<Button
        variant="danger"
        onclick={async () =>
          (await mayLoseSheet('Remove it')) && set({ remove: true }, 'The sheet is removed.')}
      >
        Remove the sheet
      </Button>{/if}
  </div>
  {#if sheet}
    <Form onsubmit={save}>
      <p aria-live="polite">Pick a tile for <b>{label(picking[1])}</b>, or type its number.</p>
      <div class="sheet" style:--columns={sheet.columns}>
        {#each { length: sheet.columns * sheet.rows }, tile}
          <button
            type="button"
            tabindex="-1"
            aria-label="Tile {tile}"
            onclick={() => (changes[picking[0]][picking[1]] = tile)}
          >
            <svg viewBox="0 0 1 1"><Tile {tile} side={1} /></svg><span>{tile}</span>
          </button>
        {/each}
      </div>
      {#each PARTS as part (part)}
        <fieldset>
          <legend>{label(part.toUpperCase())}</legend>
          {#each names[part] as name (name)}
            {const tile = $derived(tileOf(part, name))}
            <label class={{ picking: picking[0] === part && picking[1] === name }}>
              <svg viewBox="0 0 1 1" aria-hidden="true">
                {#if tile !== null}<Tile {tile} side={1} />{/if}
              </svg>
              <span>{label(name.toUpperCase())}</span>
              <input
                type="number"
                min="0"
                max={sheet.columns * sheet.rows - 1}
                bind:value={() => tile, (value) => (changes[part][name] = value)}
                onfocus={() => (picking = [part, name])}
              />
            </label>
          {/each}
        </fieldset>
      {/each}
      <Button type="submit" variant="primary">Save the tiles</Button>
    </Form>
  {/if}
</section>

<style>
  .sheet {
    display: grid;
    grid-template-columns: repeat(var(--columns), 48px);
    gap: 2px;
    max-height: 20rem;
    overflow: auto;
  }
  .sheet button {
    position: relative;
    height: 48px;
    padding: 0;
    border: 0;
    cursor: pointer;
  }
  .sheet span {
    position: absolute;
    inset: 0 auto auto 0;
    padding: 0 2px;
    background: var(--paper-light);
    font-size: 11px;
  }
  svg {
    display: block;
    background: var(--paper-dark);
  }
  fieldset {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(13rem, 1fr));
    gap: 2px 1rem;
    padding: 0;
    border: 0;
  }
  legend {
    font-weight: 600;
  }
  label {
    display: grid;
    grid-template-columns: 32px 1fr 4.5rem;
    align-items: center;
    gap: 0.5rem;
  }
  .picking {
    outline: 2px solid var(--water);
  }
</style>
