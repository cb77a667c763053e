<!-- @component The game master's overlays, or the editor for one of them. -->
<script lang="ts">
  import { mutate, query } from '$lib/api';
  import type { Desk } from '$lib/master/desk.svelte';
  import { Async, Button, confirm } from '$lib/ui';
  import OverlayEditor from './OverlayEditor.svelte';
  import OverlayFigure from './OverlayFigure.svelte';
  import { DeleteOverlay, OverlayDrafts, PublishOverlay, WithdrawOverlay, type Draft } from './operations';

  const STATUS = { PRIVATE: 'Private', PUBLISHED: 'Published', CHANGED: 'Changes unpublished' };

  let { desk }: { desk: Desk } = $props();
  const drafts = query(OverlayDrafts);
  let editing = $state.raw<{ draft?: Draft }>();
  // The published ones are on every map already.
  const unseen = $derived(
    drafts.data?.admin.overlays.filter(
      ({ id, status }) => status !== 'PUBLISHED' && id !== editing?.draft?.id,
    ),
  );

  $effect(() => {
    if (!editing) return desk.use(() => ({ selected: [], drawing: others }));
  });

  async function remove({ id, name, status }: Draft) {
    const message = status === 'PRIVATE' ? undefined : 'It leaves the atlas too.';
    if (await confirm({ title: `Delete ${name}?`, message, action: 'Delete it', danger: true }))
      await mutate(DeleteOverlay, { input: { overlayId: id } });
  }
</script>

{#snippet others(k: number)}
  {#each unseen ?? [] as figure (figure.id)}
    <OverlayFigure {figure} {k} note={figure.status === 'PRIVATE' ? 'private' : 'draft'} />
  {/each}
{/snippet}

{#if editing}
  <OverlayEditor {desk} draft={editing.draft} beneath={others} ondone={() => (editing = undefined)} />
{:else}
  <Async
    of={drafts}
    isEmpty={({ admin }) => !admin.overlays.length}
    empty="No overlays yet. Draw a border or a ley line: it is private until you publish it."
  >
    {#snippet children({ admin })}
      <ul class="plain stack">
        {#each admin.overlays as draft (draft.id)}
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
              <Button small onclick={() => (editing = { draft })}>Edit</Button>
              <Button small variant="quiet" onclick={() => desk.show(draft.hexes)}>Show</Button>
              <Button small variant="quiet" onclick={() => remove(draft)}>Delete</Button>
            </div>
          </li>
        {/each}
      </ul>
    {/snippet}
  </Async>
  <div><Button onclick={() => (editing = {})}>Draw an overlay</Button></div>
{/if}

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
