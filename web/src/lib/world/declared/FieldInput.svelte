<!-- @component The controls for one declared field, to suit its type. -->
<script lang="ts">
  import { Button, Field, label, MAX_INT } from '$lib/ui';
  import { fieldLabel } from './declared.svelte';
  import { MAX_ITEMS, type FieldDraft } from './draft.svelte';

  interface Props {
    draft: FieldDraft;
    /** What to call leaving it as it is, clearing it and setting it. */
    words: [keep: string, clear: string, set: string];
  }

  let { draft = $bindable(), words }: Props = $props();

  const { type, isList, choices, description } = $derived(draft.field);
  const name = $derived(fieldLabel(draft.field));
</script>

<div class="field">
  <Field label={name} hint={description}>
    <select bind:value={draft.action}>
      <option value={null}>{words[0]}</option>
      <option value="CLEAR">{words[1]}</option>
      <option value="SET">{words[2]}</option>
    </select>
  </Field>
  {#if draft.action === 'SET' && isList && type === 'CHOICE'}
    <div class="cluster" role="group" aria-label="{name}: values">
      {#each choices as choice (choice)}
        <Field inline label={label(choice)}>
          <input type="checkbox" value={choice} bind:group={draft.items} />
        </Field>
      {/each}
    </div>
  {:else if draft.action === 'SET'}
    {#each draft.items.keys() as index (index)}
      {const called = $derived(isList ? `${name}: value ${index + 1}` : `${name}: value`)}
      {#if type === 'BOOLEAN'}
        <select aria-label={called} bind:value={draft.items[index]}>
          <option value={true}>Yes</option>
          <option value={false}>No</option>
        </select>
      {:else if type === 'CHOICE'}
        <select aria-label={called} bind:value={draft.items[index]}>
          {#each choices as choice (choice)}<option value={choice}>{label(choice)}</option>{/each}
        </select>
      {:else if type === 'TEXT'}
        <input aria-label={called} required placeholder="Text" bind:value={draft.items[index]} />
      {:else}
        <input
          aria-label={called}
          type="number"
          required
          {...type === 'INT'
            ? { min: -MAX_INT - 1, max: MAX_INT, placeholder: 'A whole number' }
            : { step: 'any', placeholder: 'A number' }}
          bind:value={draft.items[index]}
        />
      {/if}
    {/each}
    {#if isList}
      <div class="cluster" role="group" aria-label="{name}: values">
        <Button small disabled={draft.items.length >= MAX_ITEMS} onclick={() => draft.add()}>Another</Button>
        {#if draft.items.length > 1}
          <Button small variant="quiet" onclick={() => draft.items.pop()}>Drop the last</Button>
        {/if}
      </div>
    {/if}
  {/if}
</div>

<style>
  .field {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.35rem;
    overflow-wrap: anywhere;
  }
</style>
