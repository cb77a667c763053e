<!-- @component The game master's tool for thefts and care packages. -->
<script lang="ts">
  import { keepDraft, mutate } from '$lib/api';
  import { CreateCharacter } from '$lib/characters/operations';
  import SignInLinkDialog from '$lib/characters/SignInLinkDialog.svelte';
  import { hexName } from '$lib/map/hexes';
  import type { WorkspaceState } from '$lib/master/workspace.svelte';
  import { Async, Button, count, Field, Form, LoadMore, toast } from '$lib/ui';
  import FieldPair from '$lib/ui/FieldPair.svelte';
  import CharacterCharts from './CharacterCharts.svelte';
  import { StealChart } from './operations';

  let { workspace }: { workspace: WorkspaceState } = $props();
  const characters = $derived(workspace.characters);
  const person = (id: string) => characters.data?.find((each) => each.id === id);

  let who = $state({ Thief: '', Victim: '', Parent: '', 'Other parent': '' });
  const victim = $derived(person(who.Victim));
  const parents = $derived(
    (characters.data ?? []).filter(({ id }) => id === who.Parent || id === who['Other parent']),
  );
  const position = $derived(workspace.pickedHex ?? parents[0]?.position);
  let chartsToSteal = $state<string[]>([]);
  let carePackage = $state<string[]>([]);
  let name = $state('');
  let made = $state<{ title: string; token: string | null }>();
  keepDraft(
    'charts tool',
    () => ({ who, name }),
    (kept) => ({ who, name } = kept),
  );

  async function steal() {
    const input = { thiefId: who.Thief, victimId: who.Victim, chartId: chartsToSteal[0] };
    const { chart } = (await mutate(StealChart, { input })).stealChart;
    toast(`${person(who.Thief)?.name} has stolen ${chart?.title}.`);
    chartsToSteal = [];
  }

  async function createChild() {
    if (!position) return;
    const family = { parentIds: parents.map(({ id }) => id), carePackage };
    const input = { name, position: { q: position.q, r: position.r }, ...family };
    const { character, token } = (await mutate(CreateCharacter, { input })).createCharacter;
    if (character) workspace.chosenId = character.id;
    made = { title: `${name} is in the world`, token };
    [name, carePackage] = ['', []];
  }
</script>

{#snippet role(label: keyof typeof who, onchange: () => void, required = true)}
  <Field {label}>
    <select bind:value={who[label]} {required} {onchange}>
      <option value="">{required ? 'Choose' : 'None'}</option>
      {#each characters.data ?? [] as { id, name } (id)}<option value={id}>{name}</option>{/each}
    </select>
  </Field>
{/snippet}

<Async of={characters} empty="There are no characters yet.">
  <Form onsubmit={steal}>
    <h3>Theft</h3>
    <FieldPair>
      {@render role('Thief', () => {})}
      {@render role('Victim', () => (chartsToSteal = []))}
    </FieldPair>
    {#if victim}<CharacterCharts holder={victim} bind:chosen={chartsToSteal} />{/if}
    <Button type="submit">{chartsToSteal.length ? 'Steal that chart' : 'Steal one at random'}</Button>
  </Form>
  <Form onsubmit={createChild}>
    <h3>A child, and their care package</h3>
    <Field label="Child's name"><input bind:value={name} required maxlength="120" /></Field>
    <FieldPair>
      {@render role('Parent', () => (carePackage = []))}
      {@render role('Other parent', () => (carePackage = []), false)}
    </FieldPair>
    {#each parents as holder (holder.id)}<CharacterCharts {holder} bind:chosen={carePackage} gift />{/each}
    <p class="muted">
      The parents hand over two or more charts. The child starts {position
        ? `at ${hexName(position)}`
        : 'on the hex that you pick'}.
    </p>
    <Button type="submit" disabled={!position}>
      Make the child, with {count(carePackage.length, 'chart')}
    </Button>
  </Form>
  <LoadMore of={characters} />
</Async>
{#if made}<SignInLinkDialog {...made} onclose={() => (made = undefined)} />{/if}
