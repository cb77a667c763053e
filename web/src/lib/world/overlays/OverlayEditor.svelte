<!-- @component Draws a new overlay on the maps, or redraws a draft. -->
<script lang="ts">
  import { untrack, type Snippet } from 'svelte';
  import { keepDraft, mutate } from '$lib/api';
  import { coordsOf, hexKey, sameHex, type Hex } from '$lib/map/hexes';
  import { around, type WorkspaceState } from '$lib/master/workspace.svelte';
  import { Button, count, Field, Form } from '$lib/ui';
  import EnumSelect from '$lib/ui/EnumSelect.svelte';
  import FieldPair from '$lib/ui/FieldPair.svelte';
  import type { Figure } from './figures';
  import { CreateOverlay, EditOverlay, type Draft } from './operations';
  import OverlayFigure from './OverlayFigure.svelte';

  interface Props {
    workspace: WorkspaceState;
    draft?: Draft;
    /** SVG to draw under the overlay that is being edited. */
    beneath: Snippet;
    ondone: () => void;
  }

  let { workspace, draft, beneath, ondone }: Props = $props();

  const BLANK: Figure = { name: '', shape: 'LINE', style: 'SOLID', color: '#b3261e', hexes: [] };
  const start = untrack(() => draft ?? BLANK);
  let name = $state(start.name);
  let shape = $state(start.shape);
  let style = $state(start.style);
  let color = $state(start.color);
  let brush = $state(1);
  /** The hexes after each pick, so that any can be undone. */
  let steps = $state.raw([start.hexes.map(coordsOf)]);
  const hexes = $derived(steps.at(-1)!);
  const figure = $derived({ name, shape, style, color, hexes });
  const dropDraft = keepDraft(
    'overlay',
    () => figure,
    (kept) => {
      ({ name, shape, style, color } = kept);
      steps = [...steps, kept.hexes];
    },
  );
  const isLine = $derived(shape === 'LINE');

  $effect(() => workspace.use(() => ({ selected: isLine ? hexes : [], onpick, drawing })));

  function onpick(hex: Hex): void {
    if (isLine) {
      steps = [...steps, sameHex(hex, hexes.at(-1)) ? hexes.slice(0, -1) : [...hexes, hex]];
      return;
    }
    const brushed = around(hex, brush);
    const keys = brushed.map(hexKey);
    const erases = hexes.some((each) => sameHex(each, hex));
    steps = [...steps, [...hexes.filter((each) => !keys.includes(hexKey(each))), ...(erases ? [] : brushed)]];
  }

  async function save() {
    if (draft) await mutate(EditOverlay, { input: { overlayId: draft.id, ...figure } });
    else await mutate(CreateOverlay, { input: figure });
    finish();
  }

  function finish(): void {
    dropDraft();
    ondone();
  }
</script>

{#snippet drawing()}
  {@render beneath()}
  {#if hexes.length}<OverlayFigure {figure} />{/if}
{/snippet}

<Form onsubmit={save}>
  <Field label="Name">
    <input bind:value={name} required maxlength="120" {@attach (it) => it.focus()} />
  </Field>
  <FieldPair>
    <EnumSelect label="Shape" of={['LINE', 'REGION']} bind:value={shape} />
    <EnumSelect label="Stroke" of={['SOLID', 'DASHED', 'DOTTED']} bind:value={style} />
  </FieldPair>
  <Field inline label="Colour"><input type="color" bind:value={color} /></Field>
  {#if isLine}
    <p class="muted">Pick its corners on a map, in order. Pick the last one again to drop it.</p>
  {:else}
    <Field label="Brush: {count(1 + 3 * brush * (brush + 1), 'hex', 'hexes')}">
      <input type="range" min="0" max="8" bind:value={brush} />
    </Field>
    <p class="muted">Pick hexes on a map to add them, and inside the region to drop them.</p>
  {/if}
  <div class="cluster">
    <span role="status">{isLine ? count(hexes.length, 'corner') : count(hexes.length, 'hex', 'hexes')}</span>
    <Button small variant="quiet" disabled={steps.length < 2} onclick={() => (steps = steps.slice(0, -1))}>
      Undo
    </Button>
    <Button small variant="quiet" disabled={!hexes.length} onclick={() => (steps = [...steps, []])}>
      Clear
    </Button>
  </div>
  <div class="cluster">
    <Button type="submit" variant="primary" disabled={hexes.length < (isLine ? 2 : 1)}>Save the draft</Button>
    <Button variant="quiet" onclick={finish}>Cancel</Button>
  </div>
</Form>

<style>
  [type='color'] {
    width: 3rem;
    height: 2rem;
    padding: 2px;
  }
</style>
