<!--
@component
The game master's tool for telling the watched character rumors, and for the navigation settings.
-->
<script lang="ts">
  import { mutate, query } from '$lib/api';
  import { coordsOf, hexName } from '$lib/map/hexes';
  import type { WorkspaceState } from '$lib/master/workspace.svelte';
  import { Async, attempt, Button, Field, toast } from '$lib/ui';
  import { Conditions, ReadPaperMap, SetNavigation, TellRumor } from './operations';

  let { workspace }: { workspace: WorkspaceState } = $props();

  const conditions = query(Conditions, () => ({}));
  const hex = $derived(workspace.pickedHex && coordsOf(workspace.pickedHex));
  const hearer = $derived(workspace.watched);

  async function tell(how: 'rumor' | 'paper map') {
    if (!hex || !hearer) return;
    const { id: characterId, name } = hearer;
    if (how === 'rumor') await mutate(TellRumor, { input: { characterId, hexes: [hex] } });
    else await mutate(ReadPaperMap, { input: { characterId, hex } });
    toast(`${name} has the ${how}.`);
  }
  const set = (input: { enabled?: boolean; clearSky?: boolean }) =>
    attempt(() => mutate(SetNavigation, { input }));
</script>

<div class="stack">
  <h3>Hearsay</h3>
  {#if hex && hearer}
    <p class="muted">{hearer.name} hears of {hexName(hex)}, and gets leads to the sites nearby.</p>
    <div class="cluster">
      <Button onclick={() => tell('rumor')}>Tell a rumor</Button>
      <Button onclick={() => tell('paper map')}>Show a paper map</Button>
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
