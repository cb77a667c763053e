<script lang="ts">
  import { keepDraft, mutate } from '$lib/api';
  import { hexName } from '$lib/map/hexes';
  import type { WorkspaceState } from '$lib/master/workspace.svelte';
  import { Button, Field, Form, MAX_COINS } from '$lib/ui';
  import EnumSelect from '$lib/ui/EnumSelect.svelte';
  import FieldPair from '$lib/ui/FieldPair.svelte';
  import { CreateCharacter } from './operations';
  import SignInLinkDialog from './SignInLinkDialog.svelte';

  const SKILLS = ['UNTRAINED', 'FAMILIAR', 'PRACTICED', 'SKILLED', 'EXPERT', 'MASTER'] as const;
  const ARMORS = ['NONE', 'LIGHT', 'HEAVY'] as const;

  let { workspace }: { workspace: WorkspaceState } = $props();
  const position = $derived(workspace.pickedHex);
  let name = $state('');
  let surveying = $state<(typeof SKILLS)[number]>('PRACTICED');
  let cartography = $state<(typeof SKILLS)[number]>('PRACTICED');
  let navigation = $state<(typeof SKILLS)[number]>('PRACTICED');
  let armor = $state<(typeof ARMORS)[number]>('NONE');
  let coins = $state(100);
  let made = $state<{ title: string; token: string | null }>();
  keepDraft(
    'new character',
    () => ({ name, surveying, cartography, navigation, armor, coins }),
    (kept) => ({ name, surveying, cartography, navigation, armor, coins } = kept),
  );

  async function create() {
    if (!position) return;
    const input = { name, position, surveying, cartography, navigation, armor, coins, encumbrance: 1 };
    const { character, token } = (await mutate(CreateCharacter, { input })).createCharacter;
    made = { title: `${name} is in the world`, token };
    if (character) workspace.chosenId = character.id;
    name = '';
  }
</script>

<Form onsubmit={create}>
  <p class="muted">Pick a passable hex on a map, for them to start on.</p>
  <Field label="Name"><input bind:value={name} required maxlength="120" /></Field>
  <FieldPair>
    <EnumSelect label="Surveying" of={SKILLS} bind:value={surveying} />
    <EnumSelect label="Cartography" of={SKILLS} bind:value={cartography} />
    <EnumSelect label="Navigation" of={SKILLS} bind:value={navigation} />
    <EnumSelect label="Armor" of={ARMORS} bind:value={armor} />
    <Field label="Coins">
      <input type="number" min="0" max={MAX_COINS} required bind:value={coins} />
    </Field>
  </FieldPair>
  <Button type="submit" variant="primary" disabled={!position}>
    {position ? `Make them at ${hexName(position)}` : 'Pick a hex first'}
  </Button>
</Form>
{#if made}<SignInLinkDialog {...made} onclose={() => (made = undefined)} />{/if}
