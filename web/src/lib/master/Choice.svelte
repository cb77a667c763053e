<!-- @component One value of an enum. `none` names the choice of no value, and offers it. -->
<script lang="ts" generics="Value extends string | null | undefined">
  import { Field, label as inWords } from '$lib/ui';

  let {
    label,
    of,
    none,
    value = $bindable(),
  }: { label: string; of: readonly (Value & string)[]; none?: string; value: Value } = $props();
</script>

<Field {label}>
  <select bind:value>
    {#if none}<option value={null}>{none}</option>{/if}
    {#each of as each (each)}<option value={each}>{inWords(each)}</option>{/each}
  </select>
</Field>
