<!-- @component The game master's tool for charts that change hands on the game's word. -->
<script lang="ts">
  import { mutate, paged } from '$lib/api';
  import { hexName } from '$lib/map/hexes';
  import type { Desk } from '$lib/master/desk.svelte';
  import { Cast, CreateCharacter } from '$lib/master/operations';
  import Pair from '$lib/master/Pair.svelte';
  import { Async, Button, count, Field, Form, LoadMore, toast } from '$lib/ui';
  import Holdings from './Holdings.svelte';
  import { StealChart } from './operations';

  let { desk }: { desk: Desk } = $props();
  const cast = paged(Cast, (data) => data.admin.characters);
  const person = (id: string) => cast.data?.find((each) => each.id === id);

  let who = $state({ Thief: '', Victim: '', Parent: '', 'Other parent': '' });
  const victim = $derived(person(who.Victim));
  const parents = $derived(
    (cast.data ?? []).filter(({ id }) => id === who.Parent || id === who['Other parent']),
  );
  const position = $derived(desk.spot ?? parents[0]?.position);
  let loot = $state<string[]>([]);
  let carePackage = $state<string[]>([]);
  let name = $state('');
  let link = $state('');

  async function steal() {
    const input = { thiefId: who.Thief, victimId: who.Victim, chartId: loot[0] };
    const { chart } = (await mutate(StealChart, { input })).stealChart;
    toast(`${person(who.Thief)?.name} has stolen ${chart?.title}.`);
    loot = [];
  }

  async function bear() {
    if (!position) return;
    const family = { parentIds: parents.map(({ id }) => id), carePackage };
    const input = { name, position: { q: position.q, r: position.r }, ...family };
    const { character, token } = (await mutate(CreateCharacter, { input })).createCharacter;
    if (character) desk.watchedId = character.id;
    link = token ? `${location.origin}/#token=${token}` : '';
    if (!token) toast(`${name} was made, but the token was lost. Get another with reissueToken.`, 'bad');
    [name, carePackage] = ['', []];
  }
</script>

{#snippet role(label: keyof typeof who, onchange: () => void, required = true)}
  <Field {label}>
    <select bind:value={who[label]} {required} {onchange}>
      <option value="">{required ? 'Choose' : 'None'}</option>
      {#each cast.data ?? [] as { id, name } (id)}<option value={id}>{name}</option>{/each}
    </select>
  </Field>
{/snippet}

<Async of={cast} empty="There are no characters yet.">
  <Form onsubmit={steal}>
    <h3>Theft</h3>
    <Pair>
      {@render role('Thief', () => {})}
      {@render role('Victim', () => (loot = []))}
    </Pair>
    {#if victim}<Holdings holder={victim} bind:chosen={loot} />{/if}
    <Button type="submit">{loot.length ? 'Steal that chart' : 'Steal one at random'}</Button>
  </Form>
  <Form onsubmit={bear}>
    <h3>A child, and their care package</h3>
    <Field label="Child's name"><input bind:value={name} required maxlength="120" /></Field>
    <Pair>
      {@render role('Parent', () => (carePackage = []))}
      {@render role('Other parent', () => (carePackage = []), false)}
    </Pair>
    {#each parents as holder (holder.id)}<Holdings {holder} bind:chosen={carePackage} gift />{/each}
    <p class="muted">
      The parents hand over two or more charts. The child starts {position
        ? `at ${hexName(position)}`
        : 'on the hex that you pick'}.
    </p>
    <Button type="submit" disabled={!position}>
      Make the child, with {count(carePackage.length, 'chart')}
    </Button>
    {#if link}
      <Field label="Sign-in link" hint="Copy it now: it is not shown again.">
        <input readonly value={link} onfocus={(event) => event.currentTarget.select()} />
      </Field>
    {/if}
  </Form>
  <LoadMore of={cast} />
</Async>
