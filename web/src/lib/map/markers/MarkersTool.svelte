<script lang="ts">
  import { mutate } from '$lib/api';
  import type { WorkspaceState } from '$lib/master/workspace.svelte';
  import { attempt, Button } from '$lib/ui';
  import { MoveMarker } from '../operations';
  import type { Hex } from '../types';
  import MarkerList from './MarkerList.svelte';
  import Moving from './Moving.svelte';

  let { workspace }: { workspace: WorkspaceState } = $props();

  $effect(() => workspace.use(() => ({ onpick })));
  $effect(() => () => (workspace.moving = undefined));

  function onpick(hex: Hex): void {
    const id = workspace.moving?.id;
    workspace.moving = undefined;
    if (id) void attempt(() => mutate(MoveMarker, { id, hex }));
  }

  function oninspect(hex: Hex): void {
    workspace.pickedHex = { q: hex.q, r: hex.r };
    workspace.show(hex);
  }
</script>

<MarkerList mapId={workspace.truthId} {oninspect} onmove={(marker) => (workspace.moving = marker)} />
{#if workspace.moving}
  <Moving oncancel={() => (workspace.moving = undefined)} />
{:else}
  <Button disabled={!workspace.pickedHex} onclick={() => (workspace.marking = workspace.pickedHex)}>
    Mark the picked hex
  </Button>
{/if}
<p class="muted">Shift-click the truth to place a marker, and drag a flag to move it. No player sees them.</p>
