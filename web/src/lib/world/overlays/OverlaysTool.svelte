<!-- @component The game master's overlays, or the editor for one of them. -->
<script lang="ts">
  import { keepDraft, query } from '$lib/api';
  import type { WorkspaceState } from '$lib/master/workspace.svelte';
  import { Async, Button } from '$lib/ui';
  import { OverlayDrafts, type Draft } from './operations';
  import OverlayEditor from './OverlayEditor.svelte';
  import OverlayFigure from './OverlayFigure.svelte';
  import OverlayList from './OverlayList.svelte';

  let { workspace }: { workspace: WorkspaceState } = $props();
  const drafts = query(OverlayDrafts);
  let editing = $state.raw<{ draft?: Draft }>();
  keepDraft(
    'overlays',
    () => ({ editing }),
    (kept) => ({ editing } = kept),
  );
  // The published ones are on every map already.
  const unseen = $derived(
    drafts.data?.admin.overlays.filter(
      ({ id, status }) => status !== 'PUBLISHED' && id !== editing?.draft?.id,
    ),
  );
</script>

{#snippet others()}
  {#each unseen ?? [] as figure (figure.id)}
    <OverlayFigure {figure} note={figure.status === 'PRIVATE' ? 'private' : 'draft'} />
  {/each}
{/snippet}

{#if editing}
  <OverlayEditor {workspace} draft={editing.draft} beneath={others} ondone={() => (editing = undefined)} />
{:else}
  <Async
    of={drafts}
    isEmpty={({ admin }) => !admin.overlays.length}
    empty="No overlays yet. Draw a border or a ley line: it is private until you publish it."
  >
    {#snippet children({ admin })}
      <OverlayList
        {workspace}
        drafts={admin.overlays}
        drawing={others}
        onedit={(draft) => (editing = { draft })}
      />
    {/snippet}
  </Async>
  <div><Button onclick={() => (editing = {})}>Draw an overlay</Button></div>
{/if}
