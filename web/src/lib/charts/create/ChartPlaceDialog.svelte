<!-- @component Makes a chart of a place, honest or not. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { goto } from '$app/navigation';
  import { keepDraft, mutate } from '$lib/api';
  import { ICONS } from '$lib/places/icons';
  import { isEncounter, ZOOMS } from '$lib/places/levels';
  import type { Place, Token } from '$lib/places/operations';
  import { Button, Dialog, Field, Form, label } from '$lib/ui';
  import EnumSelect from '$lib/ui/EnumSelect.svelte';
  import FieldPair from '$lib/ui/FieldPair.svelte';
  import { ChartPlace } from '../mutations';
  import { chartLink } from '../queries';

  let { place, onclose }: { place: Place; onclose: () => void } = $props();

  const { id, name } = untrack(() => place);
  let title = $state(name);
  let omit = $state<string[]>([]);
  let add = $state<Pick<Token, 'kind' | 'name' | 'icon' | 'tooltip' | 'zoom' | 'x' | 'y'>[]>([]);
  const dropDraft = keepDraft(
    `chart of ${id}`,
    () => ({ title, omit, add }),
    (kept) => ({ title, omit, add } = kept),
  );

  /** A generated token is in the middle of a square, so one that is not would stand out. */
  function onSquare(along: number, squares?: number): number {
    if (!squares) return along;
    return (Math.min(Math.floor(along * squares), squares - 1) + 0.5) / squares;
  }

  function makeUp(): void {
    add.push({ kind: 'LOCATION', name: '', icon: 'chest', tooltip: null, zoom: ZOOMS[0], x: 0.5, y: 0.5 });
  }

  async function draw() {
    const alterations = {
      omit: omit.filter((each) => place.tokens?.some((it) => it.id === each)),
      add: add.map((it) => ({
        ...it,
        x: onSquare(it.x, place.grid?.width),
        y: onSquare(it.y, place.grid?.height),
      })),
    };
    const { chart } = (await mutate(ChartPlace, { input: { placeId: id, title, alterations } })).chartPlace;
    dropDraft();
    if (chart) await goto(chartLink(chart.id));
  }
</script>

<Dialog title="Chart {place.name}" {onclose}>
  <Form onsubmit={draw}>
    <Field label="Title" hint="The chart keeps what you see here today, whatever becomes of the place.">
      <input required maxlength="120" bind:value={title} />
    </Field>
    <details open={untrack(() => omit.length + add.length > 0)}>
      <summary>Leave out or make up</summary>
      <div class="stack">
        {#each place.tokens ?? [] as token (token.id)}
          <Field inline label="Leave out {token.name}">
            <input type="checkbox" value={token.id} bind:group={omit} />
          </Field>
        {/each}
        {#each add as token (token)}
          <FieldPair>
            <Field label="Made-up name"><input required maxlength="120" bind:value={token.name} /></Field>
            <EnumSelect label="Kind" of={['LOCATION', 'ENEMY', 'SHOPKEEPER']} bind:value={token.kind} />
            <Field label="Icon">
              <select bind:value={token.icon}>
                {#each ICONS.keys() as icon (icon)}<option value={icon}>
                    {label(icon.toUpperCase())}
                  </option>{/each}
              </select>
            </Field>
            <EnumSelect
              label="Shows from"
              of={isEncounter(place) ? ZOOMS.slice(0, 1) : ZOOMS}
              bind:value={token.zoom}
            />
            <Field label="West to east">
              <input type="range" max="1" step="0.01" bind:value={token.x} />
            </Field>
            <Field label="North to south">
              <input type="range" max="1" step="0.01" bind:value={token.y} />
            </Field>
          </FieldPair>
          <Field label="Tooltip"><input maxlength="2000" bind:value={token.tooltip} /></Field>
        {/each}
        <div class="cluster">
          <Button small onclick={makeUp}>Make one up</Button>
          {#if add.length}<Button small variant="quiet" onclick={() => add.pop()}>Drop the last</Button>{/if}
        </div>
      </div>
    </details>
    <Button type="submit" variant="primary">Make the chart</Button>
  </Form>
</Dialog>

<style>
  summary {
    padding: 0.3rem 0 0.7rem;
    cursor: pointer;
  }
</style>
