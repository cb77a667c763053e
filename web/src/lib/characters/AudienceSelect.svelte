<script lang="ts">
  import { Field, label } from '$lib/ui';
  import type { Audience } from './audiences';

  /** `id` is that of one of the options, or of any character. */
  let { options, id = $bindable() }: { options: Audience[]; id: string } = $props();
  let stranger = $state(false);

  function choose({ value }: HTMLSelectElement) {
    stranger = value === 'stranger';
    id = stranger ? '' : value;
  }
</script>

<Field label="Who">
  <select required onchange={(event) => choose(event.currentTarget)}>
    <option value="">Choose…</option>
    {#each options as option (option.id)}
      <option value={option.id}>{option.name} ({label(option.scope).toLowerCase()})</option>
    {/each}
    <option value="stranger">Someone else</option>
  </select>
</Field>
{#if stranger}
  <Field label="Their character id" hint="They will find it in their codex.">
    <input required bind:value={() => id, (typed) => (id = typed.trim())} />
  </Field>
{/if}
