<!-- @component A secret that the server does not give again, selected and ready to copy. -->
<script lang="ts">
  import Field from './Field.svelte';

  let { label, hint, value }: { label: string; hint: string; value: string } = $props();

  function select(input: HTMLInputElement): void {
    input.focus();
    input.select();
  }
</script>

<Field {label} {hint}><input readonly {value} {@attach select} /></Field>
