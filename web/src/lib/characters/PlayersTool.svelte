<!-- @component The game master's tool for the watched character's name, sign-in and very existence. -->
<script lang="ts">
  import { mutate } from '$lib/api';
  import { RecallExpedition } from '$lib/expeditions/operations';
  import type { WorkspaceState } from '$lib/master/workspace.svelte';
  import { Button, confirm, Field, Form, toast } from '$lib/ui';
  import { DeleteCharacter, EditCharacter, ReissueToken, RevokeTokens } from './operations';
  import SignInLinkDialog from './SignInLinkDialog.svelte';

  let { workspace }: { workspace: WorkspaceState } = $props();
  const who = $derived(workspace.watched);
  type Who = NonNullable<typeof who>;

  const savedName = $derived(who?.name ?? '');
  let name = $derived(savedName);
  let keepOthers = $state(false);
  let made = $state<{ title: string; token: string | null }>();

  const ask = (title: string, message: string, action: string) =>
    confirm({ title, message, action, danger: true });

  async function reissue({ id: characterId, name }: Who) {
    const message = 'Their old link stops working, as do their keys and connected apps.';
    if (!keepOthers && !(await ask(`Replace the link of ${name}?`, message, 'Replace it'))) return;
    const { token } = (await mutate(ReissueToken, { input: { characterId, keepOthers } })).reissueToken;
    made = { title: `A new link for ${name}`, token };
  }

  async function rename({ id: characterId }: Who) {
    await mutate(EditCharacter, { input: { characterId, name } });
    toast('They are renamed.');
  }

  async function shutOut({ id: characterId, name }: Who) {
    if (
      !(await ask(
        `Shut out ${name}?`,
        'Their links and keys stop working, until you make a new link.',
        'Shut them out',
      ))
    )
      return;
    await mutate(RevokeTokens, { input: { characterId } });
    toast(`${name} is shut out.`);
  }

  async function recall(id: string) {
    if (await ask('Recall their expedition?', 'The party stops on the last hex reached.', 'Recall'))
      await mutate(RecallExpedition, { id });
  }

  async function remove({ id: characterId, name }: Who) {
    const message = 'Their map, coins and the charts that they hold are gone for good.';
    if (await ask(`Delete ${name}?`, message, 'Delete them'))
      await mutate(DeleteCharacter, { input: { characterId } });
  }
</script>

{#if who}
  <h3>{who.name}</h3>
  <p class="muted">To act on someone else, choose them beside “As known to”.</p>
  <Form onsubmit={() => reissue(who)}>
    <Field inline label="Keep their old link and keys working">
      <input type="checkbox" bind:checked={keepOthers} />
    </Field>
    <Button type="submit" variant="primary">Make a new sign-in link</Button>
  </Form>
  <Form onsubmit={() => rename(who)}>
    <Field label="Character's name"><input required maxlength="120" bind:value={name} /></Field>
    <Button type="submit" disabled={name === who.name}>Rename them</Button>
  </Form>
  <div class="cluster">
    {#if who.underway}
      {const { id } = $derived(who.underway)}
      <Button small onclick={() => recall(id)}>Recall their expedition</Button>
    {/if}
    <Button small variant="danger" onclick={() => shutOut(who)}>Shut out</Button>
    <Button small variant="danger" onclick={() => remove(who)}>Delete character</Button>
  </div>
{:else}
  <p class="muted">There is no character to act on yet.</p>
{/if}
{#if made}<SignInLinkDialog {...made} onclose={() => (made = undefined)} />{/if}
