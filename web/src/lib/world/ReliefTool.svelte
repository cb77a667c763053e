<!--
@component
Shows the relief of the current world, or previews a seed's, with sliders for the sun and the sea level.
-->
<script lang="ts">
  import { untrack } from 'svelte';
  import { download, fetchWithToken, keepDraft, picture } from '$lib/api';
  import { Async, Button, confirm, Field } from '$lib/ui';
  import { asFirstWorld } from './first-world';
  import { compassPoint, randomSeed, SIZES } from './relief-options';
  import ReplaceDialog from './ReplaceDialog.svelte';

  /** Whether there is no world yet, and so nothing to show or to replace. */
  let { first = false }: { first?: boolean } = $props();

  let isPreview = $state(true);
  let seed = $state(randomSeed());
  let size = $state('160x120');
  let sea = $state(48);
  let direction = $state(315);
  let height = $state(35);
  let intensity = $state(100);
  // Without a world there is no session to keep it under.
  if (!untrack(() => first))
    keepDraft(
      'relief',
      () => ({ seed, size, sea, direction, height, intensity }),
      (kept) => ({ seed, size, sea, direction, height, intensity } = kept),
    );

  const worldParams = $derived(`seed=${encodeURIComponent(seed.trim())}&size=${size}&sea_level=${sea}`);
  const sunParams = $derived(`sun_direction=${direction}&sun_height=${height}&sun_intensity=${intensity}`);
  const path = $derived(
    isPreview ? `/world/preview.png?${worldParams}&${sunParams}` : `/world/relief.png?${sunParams}`,
  );
  const drawn = picture(() => path);

  const MOSTLY_SEA = 90;
  const agreesToSea = async () =>
    sea < MOSTLY_SEA ||
    confirm({
      title: `Put ${sea}% of the world under the sea?`,
      message:
        sea < 100
          ? 'There will be little land for towns or characters.'
          : 'There will be no land, so no town, and nowhere for a character to stand.',
      action: 'Go on',
      danger: true,
    });

  async function makeFirstWorld() {
    // Without `replace`, so that a world which someone else has just made is never deleted.
    if (await agreesToSea())
      await asFirstWorld(fetchWithToken(`/world/generate?${worldParams}`, { method: 'POST' }));
  }

  /** The parameters of the world that is to replace this one, while that is being confirmed. */
  let replacing = $state<string>();

  async function askToReplace() {
    const chosen = worldParams;
    if (await agreesToSea()) replacing = chosen;
  }

  async function replaceWorld() {
    await fetchWithToken(`/world/generate?${replacing}&replace=true`, { method: 'POST' });
    // Everything that the page has loaded belongs to the old world.
    location.reload();
  }
</script>

{#if replacing}
  <ReplaceDialog
    action="Delete it and make this one"
    onreplace={replaceWorld}
    onclose={() => (replacing = undefined)}
  />
{/if}

<div class="relief">
  <section class="card stack" aria-label="Relief">
    {#if !first}<div class="cluster" role="group" aria-label="What to draw">
        <Button aria-pressed={isPreview} onclick={() => (isPreview = true)}>A new world</Button>
        <Button aria-pressed={!isPreview} onclick={() => (isPreview = false)}>This world</Button>
      </div>{/if}
    {#if isPreview}
      <Field
        label="Seed"
        hint="Players can guess a short seed from the atlas. Keep a long one for a real game."
      >
        <input bind:value={seed} inputmode="numeric" autocomplete="off" spellcheck="false" />
      </Field>
      <Button onclick={() => (seed = randomSeed())}>Roll another seed</Button>
      <Field label="Size">
        <select bind:value={size}>
          {#each SIZES as each (each)}<option value={each}>{each.replace('x', ' by ')} hexes</option>{/each}
        </select>
      </Field>
      <Field label="Sea level: {sea}%"><input type="range" min="0" max="100" bind:value={sea} /></Field>
    {/if}
    <Field label="Sun’s direction: {direction}°, {compassPoint(direction)}">
      <input type="range" min="0" max="360" step="5" bind:value={direction} />
    </Field>
    <Field label="Sun’s height: {height}°"><input type="range" min="0" max="90" bind:value={height} /></Field>
    <Field label="Sun’s intensity: {intensity}%">
      <input type="range" min="0" max="200" step="5" bind:value={intensity} />
    </Field>
    <div class="cluster">
      {#if isPreview}
        <Button
          variant={first ? 'primary' : 'danger'}
          disabled={!drawn.data || drawn.loading}
          onclick={first ? makeFirstWorld : askToReplace}
        >
          Make this the world
        </Button>
      {/if}
      <Button disabled={!drawn.data} onclick={() => download(`${path}&pixels=2048`, 'relief.png')}>
        Save
      </Button>
    </div>
  </section>
  <figure aria-busy={drawn.loading}>
    <Async of={drawn}>
      {#snippet children(src)}
        <img {src} alt={isPreview ? `The seed’s relief, ${sea}% under the sea` : 'This world’s relief'} />
        <figcaption class="muted">
          {#if drawn.loading}Drawing…
          {:else if isPreview}Towns, roads and sites are added when the world is made.
          {:else}The truth, which no player sees.{/if}
        </figcaption>
      {/snippet}
    </Async>
  </figure>
</div>

<style>
  .relief {
    display: grid;
    grid-template-columns: 20rem minmax(0, 1fr);
    align-items: start;
    gap: 0.75rem;
  }
  figure {
    margin: 0;
    text-align: center;
  }
  img {
    max-width: 100%;
    max-height: max(20rem, 100dvh - 10.5rem);
    border: 1px solid var(--ink-soft);
    box-shadow: var(--shadow);
  }
  @media (width < 52rem) {
    .relief {
      grid-template-columns: minmax(0, 1fr);
    }
    figure {
      order: -1;
    }
  }
</style>
