<!--
@component
A dropdown of an enum's values. If `none` is given, it is the label of an extra option whose value is null.
-->
<script lang="ts" generics="Value extends string | null | undefined">
  import { Field, label as inWords } from './';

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
