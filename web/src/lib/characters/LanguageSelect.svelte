<!--
@component
Shown only to a character with several languages. If none is chosen, the server uses their first.
-->
<script lang="ts">
  import { graphql, query } from '$lib/api';
  import { Field, label } from '$lib/ui';

  let { value = $bindable() }: { value: string | null } = $props();
  const found = query(
    graphql(`
      query OwnLanguages {
        viewer {
          character {
            languages
          }
        }
      }
    `),
  );
  const languages = $derived(found.data?.viewer.character?.languages ?? []);
</script>

{#if languages.length > 1}
  <Field label="Language" hint="A reader who lacks it sees only that something is written.">
    <select bind:value={() => value ?? languages[0], (chosen) => (value = chosen ?? null)}>
      {#each languages as each (each)}<option value={each}>{label(each)}</option>{/each}
    </select>
  </Field>
{/if}
