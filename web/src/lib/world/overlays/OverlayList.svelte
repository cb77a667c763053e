<!-- @component The drafts, and what can be done with each. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { mutate } from '$lib/api';
  import type { WorkspaceState } from '$lib/master/workspace.svelte';
  import { Button, confirm } from '$lib/ui';
  import { DeleteOverlay, PublishOverlay, WithdrawOverlay, type Draft } from './operations';

  const STATUS = { PRIVATE: 'Private', PUBLISHED: 'Published', CHANGED: 'Changes unpublished' };

  interface Props {
    workspace: WorkspaceState;
    drafts: Draft[];
    drawing: Snippet;
    onedit: (draft: Draft) => void;
  }

  let { workspace, drafts, drawing, onedit }: Props = $props();

  $effect(() => workspace.use(() => ({ selected: [], drawing })));

  async function remove({ id, name, status }: Draft) {
    const message = status === 'PRIVATE' ? undefined : 'It leaves the atlas too.';
    if (await confirm({ title: `Delete ${name}?`, message, action: 'Delete it', danger: true }))
      await mutate(DeleteOverlay, { input: { overlayId: id } });
  }
</script>

<ul class="plain stack">
  {#each drafts as draft (draft.id)}
    {const { name, status } = $derived(draft)}
    {const which = $derived({ input: { overlayId: draft.id } })}
    <li class="stack" style:border-color={draft.color} aria-label={name}>
      <div class="cluster spread"><b>{name}</b><span class="tag">{STATUS[status]}</span></div>
      <div class="cluster">
        {#if status !== 'PUBLISHED'}
          <Button small variant="primary" onclick={() => mutate(PublishOverlay, which)}>Publish</Button>
        {/if}
        {#if status !== 'PRIVATE'}
          <Button small onclick={() => mutate(WithdrawOverlay, which)}>Withdraw</Button>
        {/if}
        <Button small onclick={() => onedit(draft)}>Edit</Button>
        <Button small variant="quiet" onclick={() => workspace.show(draft.hexes)}>Show</Button>
        <Button small variant="quiet" onclick={() => remove(draft)}>Delete</Button>
      </div>
    </li>
  {/each}
</ul>

<style>
  li {
    gap: 0.3rem;
    padding-left: 0.5rem;
    border-left: 4px solid;
  }
  li .cluster {
    gap: 0.25rem;
  }
  b {
    min-width: 0;
  }
</style>
