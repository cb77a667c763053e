<!-- @component What to paint of a hex's site, resources and creatures. Each is left as it is, cleared or set. -->
<script lang="ts">
  import { Button, Field } from '$lib/ui';
  import Choice from './Choice.svelte';
  import { MOST_KINDS, type Contents } from './contents.svelte';
  import Pair from './Pair.svelte';

  let { contents = $bindable() }: { contents: Contents } = $props();

  const id = $props.id();
  const SITES = ['town', 'city', 'ruin', 'dungeon', 'den', 'ore_seam', 'spring', 'camp', 'altar', 'cart'];
  const PLANS = ['CLEAR', 'SET'] as const;
</script>

{#snippet buttons(list: object[], noun: string)}
  <div class="cluster">
    <Button
      small
      disabled={list.length >= MOST_KINDS}
      onclick={() => list.push({ ...list.at(-1), kind: '' })}
    >
      Another {noun}
    </Button>
    {#if list.length > 1}<Button small variant="quiet" onclick={() => list.pop()}>Drop the last</Button>{/if}
  </div>
{/snippet}

<Choice label="Site" none="As it is" of={PLANS} bind:value={contents.plans.site} />
{#if contents.plans.site === 'SET'}
  <Pair>
    <Field label="Kind of site"><input required list={id} bind:value={contents.site.kind} /></Field>
    <Field label="Its name"><input maxlength="120" bind:value={contents.site.name} /></Field>
  </Pair>
  <datalist {id}>
    {#each SITES as kind (kind)}<option value={kind}></option>{/each}
  </datalist>
  <Field inline label="Concealed"><input type="checkbox" bind:checked={contents.site.concealed} /></Field>
{/if}
<Choice label="Entrance" none="As it is" of={['SEALED', 'OPEN']} bind:value={contents.entrance} />

<Choice label="Resources" none="As they are" of={PLANS} bind:value={contents.plans.resources} />
{#if contents.plans.resources === 'SET'}
  {#each contents.resources as resource (resource)}
    <Pair>
      <Field label="Resource"><input required placeholder="iron" bind:value={resource.kind} /></Field>
      <Choice label="Yield" of={['POOR', 'FAIR', 'RICH']} bind:value={resource.yieldBand} />
    </Pair>
  {/each}
  {@render buttons(contents.resources, 'resource')}
{/if}

<Choice label="Creatures" none="As they are" of={PLANS} bind:value={contents.plans.creatures} />
{#if contents.plans.creatures === 'SET'}
  {#each contents.creatures as creature (creature)}
    <Field label="Creature"><input required placeholder="wolf" bind:value={creature.kind} /></Field>
    <Pair>
      <Choice label="Density" of={['SPARSE', 'COMMON', 'TEEMING']} bind:value={creature.density} />
      <Choice label="Aggression" of={['PASSIVE', 'WARY', 'HOSTILE']} bind:value={creature.aggression} />
    </Pair>
  {/each}
  {@render buttons(contents.creatures, 'creature')}
{/if}
