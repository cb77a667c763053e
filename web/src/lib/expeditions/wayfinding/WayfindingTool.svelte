<!--
@component
The game master's tool for telling the watched character rumors, and for the navigation settings.
-->
<script lang="ts">
  import { mutate, query } from '$lib/api';
  import { coordsOf, hexName } from '$lib/map/hexes';
  import type { WorkspaceState } from '$lib/master/workspace.svelte';
  import { Async, attempt, Button, Field } from '$lib/ui';
  import { Conditions, ReadPaperMap, SetNavigation, TellRumor } from './operations';

  let { workspace }: { workspace: WorkspaceState } = $props();

  const conditions = query(Conditions, () => ({}));
  const told = $derived(
    workspace.pickedHex &&
      workspace.watchedId && { characterId: workspace.watchedId, hex: coordsOf(workspace.pickedHex) },
  );
  const set = (input: { enabled?: boolean; clearSky?: boolean }) =>
    attempt(() => mutate(SetNavigation, { input }));
</script>

<div class="stack">
  <h3>Hearsay</h3>
  {#if told}
    {const { characterId, hex } = $derived(told)}
    <p class="muted">The watched character hears of {hexName(hex)}, and gets leads to the sites nearby.</p>
    <div class="cluster">
      <Button onclick={() => attempt(() => mutate(TellRumor, { input: { characterId, hexes: [hex] } }))}>
        Tell a rumor
      </Button>
      <Button onclick={() => attempt(() => mutate(ReadPaperMap, { input: { characterId, hex } }))}>
        Show a paper map
      </Button>
    </div>
  {:else}
    <p class="muted">Watch a character, and pick a hex to tell them of.</p>
  {/if}
  <h3>Navigation</h3>
  <Async of={conditions}>
    {#snippet children({ world })}
      <Field label="Characters can get lost" inline>
        <input
          type="checkbox"
          checked={world.navigation}
          onchange={(event) => set({ enabled: event.currentTarget.checked })}
        />
      </Field>
      <Field label="The sky is clear" inline>
        <input
          type="checkbox"
          checked={world.clearSky}
          onchange={(event) => set({ clearSky: event.currentTarget.checked })}
        />
      </Field>
    {/snippet}
  </Async>
</div>
