<script lang="ts">
  import { mutate } from '$lib/api';
  import { Button, Dialog, Field, Form } from '$lib/ui';
  import { EditGuild } from './mutations';
  import { isLeader } from './permissions';
  import type { Guild } from './queries';

  const INTAKE = { COPY: 'The archive takes a copy', ORIGINAL: 'The archive keeps the original' };
  const MERGING = { AT_ONCE: 'An entry merges at once', CURATED: 'An entry waits for a curator' };

  let { guild }: { guild: Guild } = $props();
  let draft = $state<Pick<Guild, 'name' | 'intake' | 'merging'>>();

  function edit() {
    draft = { name: guild.name, intake: guild.intake, merging: guild.merging };
  }

  async function save() {
    await mutate(EditGuild, { input: { guildId: guild.id, ...draft } });
    draft = undefined;
  }
</script>

{#snippet options(choices: Record<string, string>)}
  {#each Object.entries(choices) as [value, words] (value)}<option {value}>{words}</option>{/each}
{/snippet}

<section class="card stack">
  <header class="cluster spread">
    <h2>Policy</h2>
    {#if isLeader(guild)}<Button small aria-label="Edit the policy" onclick={edit}>Edit</Button>{/if}
  </header>
  {#if guild.intake && guild.merging}<p>{INTAKE[guild.intake]}. {MERGING[guild.merging]}.</p>{/if}
</section>
{#if draft}
  <Dialog title="Name and policy" onclose={() => (draft = undefined)}>
    <Form onsubmit={save}>
      <Field label="Name"><input bind:value={draft.name} required maxlength="120" /></Field>
      <Field label="Intake"><select bind:value={draft.intake}>{@render options(INTAKE)}</select></Field>
      <Field label="Merging" hint="A change touches only later submissions.">
        <select bind:value={draft.merging}>{@render options(MERGING)}</select>
      </Field>
      <Button type="submit" variant="primary">Save</Button>
    </Form>
  </Dialog>
{/if}
