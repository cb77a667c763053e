<!-- @component What to paint of a hex's site, resources and creatures. Each is left as it is, cleared or set. -->
<script lang="ts">
  import { Button, Field } from '$lib/ui';
  import EnumSelect from '$lib/ui/EnumSelect.svelte';
  import FieldPair from '$lib/ui/FieldPair.svelte';
  import { MAX_KINDS, type BrushContents } from './brush-contents.svelte';

  let { contents = $bindable() }: { contents: BrushContents } = $props();

  const id = $props.id();
  const SITES = ['town', 'city', 'ruin', 'dungeon', 'den', 'ore_seam', 'spring', 'camp', 'altar', 'cart'];
  const ACTIONS = ['CLEAR', 'SET'] as const;
</script>

{#snippet buttons(list: object[], noun: string)}
  <div class="cluster">
    <Button small disabled={list.length >= MAX_KINDS} onclick={() => list.push({ ...list.at(-1), kind: '' })}>
      Another {noun}
    </Button>
    {#if list.length > 1}<Button small variant="quiet" onclick={() => list.pop()}>Drop the last</Button>{/if}
  </div>
{/snippet}

<EnumSelect label="Site" none="As it is" of={ACTIONS} bind:value={contents.actions.site} />
{#if contents.actions.site === 'SET'}
  <FieldPair>
    <Field label="Kind of site"><input required list={id} bind:value={contents.site.kind} /></Field>
    <Field label="Its name"><input maxlength="120" bind:value={contents.site.name} /></Field>
  </FieldPair>
  <datalist {id}>
    {#each SITES as kind (kind)}<option value={kind}></option>{/each}
  </datalist>
  <Field inline label="Concealed"><input type="checkbox" bind:checked={contents.site.concealed} /></Field>
{/if}
<EnumSelect label="Entrance" none="As it is" of={['SEALED', 'OPEN']} bind:value={contents.entrance} />

<EnumSelect label="Resources" none="As they are" of={ACTIONS} bind:value={contents.actions.resources} />
{#if contents.actions.resources === 'SET'}
  {#each contents.resources as resource (resource)}
    <FieldPair>
      <Field label="Resource"><input required placeholder="iron" bind:value={resource.kind} /></Field>
      <EnumSelect label="Yield" of={['POOR', 'FAIR', 'RICH']} bind:value={resource.yieldBand} />
    </FieldPair>
  {/each}
  {@render buttons(contents.resources, 'resource')}
{/if}

<EnumSelect label="Creatures" none="As they are" of={ACTIONS} bind:value={contents.actions.creatures} />
{#if contents.actions.creatures === 'SET'}
  {#each contents.creatures as creature (creature)}
    <Field label="Creature"><input required placeholder="wolf" bind:value={creature.kind} /></Field>
    <FieldPair>
      <EnumSelect label="Density" of={['SPARSE', 'COMMON', 'TEEMING']} bind:value={creature.density} />
      <EnumSelect label="Aggression" of={['PASSIVE', 'WARY', 'HOSTILE']} bind:value={creature.aggression} />
    </FieldPair>
  {/each}
  {@render buttons(contents.creatures, 'creature')}
{/if}
