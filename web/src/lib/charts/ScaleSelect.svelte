<script lang="ts" generics="Value extends Scale | null">
  import { Field, label } from '$lib/ui';
  import { SCALES, type Scale } from './scales';

  /** If `none` is given, it is the label of an extra option whose value is null. */
  let { value = $bindable(), none, hint = true }: { value: Value; none?: string; hint?: boolean } = $props();
  const scale: Scale | null = $derived(value);
</script>

<Field label="Scale" hint={hint && scale ? SCALES[scale] : undefined}>
  <select bind:value>
    {#if none}<option value={null}>{none}</option>{/if}
    {#each Object.keys(SCALES) as each (each)}<option value={each}>{label(each)}</option>{/each}
  </select>
</Field>
