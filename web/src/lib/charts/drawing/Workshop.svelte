<!-- @component Drawing on a chart, by pointer or keyboard. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { keepDraft } from '$lib/api';
  import { hexName } from '$lib/map/hexes';
  import type { Grid } from '$lib/places/operations';
  import { Button, confirm, Field, label, toast } from '$lib/ui';
  import type { Chart } from '../queries';
  import { rewrite } from '../writing/rewriting';
  import type { Paper, Spot } from './paper';
  import Parchment from './Parchment.svelte';
  import { Pen } from './pen.svelte';
  import { pictureOf } from './stamps';
  import { drawingAt, HINTS, toolsFor } from './tools';
  import Tracing from './Tracing.svelte';

  let {
    chart,
    paper,
    grid,
    onclose,
  }: { chart: Chart; paper: Paper; grid?: Grid | null; onclose: () => void } = $props();

  const help = $props.id();
  const { id, drawings: saved } = untrack(() => chart);
  const tools = untrack(() => toolsFor(paper));
  const pen = new Pen(() => paper, saved ?? [], Object.values(tools)[0][0]);
  const dropDraft = keepDraft(
    `drawings on ${id}`,
    () => pen.drawings,
    (kept) => (pen.drawings = kept),
  );
  let cursor = $state.raw<Spot>();
  let traces = $state(true);

  const picked = $derived(pen.stroke.length ? undefined : pen.drawings[pen.picked]);
  const isChanged = $derived(JSON.stringify(pen.drawings) !== JSON.stringify(chart.drawings));
  const spoken = $derived.by(() => {
    const under = cursor && pen.shown[drawingAt(pen.shown, cursor, paper)];
    const what = under ? `${under.name ?? ''} ${under.symbol ?? label(under.shape)}` : 'blank';
    return cursor ? `${hexName(cursor)} ${what}${pen.stroke.length ? ', pen down' : ''}` : '';
  });

  function spotUnder({ currentTarget, clientX, clientY }: PointerEvent & { currentTarget: SVGSVGElement }) {
    return paper.spotAt(
      new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()!.inverse()),
    );
  }

  function onpointerdown(event: PointerEvent & { currentTarget: SVGSVGElement }): void {
    if (event.button || !event.isPrimary || !(cursor = spotUnder(event))) return pen.cancel();
    event.currentTarget.setPointerCapture(event.pointerId);
    pen.down(cursor);
  }

  function onpointermove(event: PointerEvent & { currentTarget: SVGSVGElement }): void {
    cursor = spotUnder(event);
    if (cursor && event.buttons) pen.move(cursor);
  }

  function onkeydown(event: KeyboardEvent & { currentTarget: SVGSVGElement }): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const here = cursor ?? paper.middle;
    if (event.key.startsWith('Arrow')) {
      pen.move((cursor = paper.step(here, event) ?? here));
      event.currentTarget.querySelector('.cursor')?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    } else if (event.key === 'Enter' || event.key === ' ') {
      const wasUp = !pen.stroke.length;
      if (wasUp) pen.down((cursor = here));
      if (!wasUp || ['STAMP', 'PICK', 'ERASE'].includes(pen.tool.does)) pen.up();
    } else if (event.key === 'Escape') pen.cancel();
    else return;
    event.preventDefault();
  }

  function shortcuts(event: KeyboardEvent): void {
    const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
    if (
      (key !== 'z' && key !== 'y') ||
      (event.target as Element).matches('input:not([type=checkbox]), textarea')
    )
      return;
    event.preventDefault();
    if (key === 'y' || event.shiftKey) pen.redo();
    else pen.undo();
  }

  async function save() {
    await rewrite(id, () => ({ drawings: pen.drawings }));
    toast('The drawing is saved.');
    leave();
  }

  async function discard() {
    if (
      !isChanged ||
      (await confirm({ title: 'Discard what you have drawn?', action: 'Discard', danger: true }))
    )
      leave();
  }

  function leave(): void {
    dropDraft();
    onclose();
  }
</script>

<svelte:window onkeydown={shortcuts} />

<section class="workshop" aria-label="Workshop">
  <div class="sheet">
    <Parchment
      drawings={pen.shown}
      {paper}
      {grid}
      {picked}
      role="application"
      aria-label="The sheet"
      aria-describedby={help}
      tabindex={0}
      {onpointerdown}
      {onpointermove}
      {onkeydown}
      onfocus={() => (cursor ??= paper.middle)}
      onpointerup={() => pen.up()}
      onpointercancel={() => pen.cancel()}
    >
      {#snippet under()}{#if traces}<Tracing {paper} mapId={chart.map?.id} />{/if}{/snippet}
      {#if cursor}<path class="cursor" d={paper.outline(cursor)} />{/if}
    </Parchment>
  </div>
  <div class="card stack">
    {#each Object.entries(tools) as [heading, each] (heading)}
      <div role="group" aria-label={heading}>
        <h2>{heading}</h2>
        <div class="cluster">
          {#each each as tool (tool.name)}
            <Button
              small
              aria-pressed={pen.tool === tool}
              aria-label={label(tool.name.toUpperCase())}
              title={label(tool.name.toUpperCase())}
              onclick={() => ((pen.tool = tool), pen.cancel())}
            >
              {#if tool.does === 'STAMP'}
                <svg viewBox="-19 -19 38 36">
                  {#each pictureOf(tool.name, 0) as [d, style], part (part)}<path {d} {style} />{/each}
                </svg>
              {:else}{label(tool.name.toUpperCase())}{/if}
            </Button>
          {/each}
        </div>
      </div>
    {/each}
    <p class="muted" id={help}>
      {HINTS[pen.tool.does]} Two fingers move an enlarged sheet. By keyboard, arrows move, Enter puts the pen down
      and lifts it, and Escape drops a stroke.
    </p>
    <p class="visually-hidden" aria-live="polite">{spoken}</p>
    <Field label="Name of the {picked ? (picked.symbol ?? 'room') : 'picked drawing'}">
      <input
        maxlength="120"
        disabled={!picked}
        bind:value={() => picked?.name ?? '', (text) => pen.name(text)}
      />
    </Field>
    <Field inline label={paper.squares ? 'Show the squares' : 'Trace the ground'}>
      <input type="checkbox" bind:checked={traces} />
    </Field>
    <div class="cluster">
      <Button small disabled={!pen.past.length} onclick={() => pen.undo()}>Undo</Button>
      <Button small disabled={!pen.future.length} onclick={() => pen.redo()}>Redo</Button>
    </div>
    <div class="cluster">
      <Button variant="primary" disabled={!isChanged} onclick={save}>Save the drawing</Button>
      <Button onclick={discard}>{isChanged ? 'Discard' : 'Close'}</Button>
    </div>
  </div>
</section>

<style>
  .workshop {
    display: grid;
    gap: 1rem;
  }
  .sheet {
    height: min(44rem, 60dvh);
  }
  .card {
    gap: 0.6rem;
  }
  h2 {
    font-size: 1rem;
  }
  svg {
    width: 34px;
    margin: 0 -4px;
    stroke-linejoin: round;
  }
  [role='group'] :global([aria-pressed='true']) {
    outline: 3px solid var(--water);
    outline-offset: -2px;
  }
  /* A stamp is drawn in dark ink, which would vanish on a pressed button's own ground. */
  [role='group'] :global([aria-pressed='true']:has(svg)) {
    background: var(--paper-dark);
  }
  .cursor {
    fill: #ffcf4030;
    stroke: #2f2418;
    vector-effect: non-scaling-stroke;
  }
  @media (min-width: 56rem) {
    .workshop {
      grid-template-columns: minmax(0, 1fr) 22.5rem;
    }
    .sheet {
      height: auto;
      min-height: 74dvh;
    }
  }
</style>
