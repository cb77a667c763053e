<script lang="ts">
  import { mutate, session } from '$lib/api';
  import { Button, confirm } from '$lib/ui';
  import { isTown } from '../render/icons';
  import type { MapMarker } from '../types';
  import MarkerDialog from './MarkerDialog.svelte';
  import { DeleteMarker } from './operations';
  import PromoteDialog from './PromoteDialog.svelte';

  let { marker, onmove }: { marker: MapMarker; onmove: (marker: MapMarker) => void } = $props();

  let editing = $state.raw<MapMarker>();
  let promoting = $state.raw<MapMarker>();
  const kind = $derived(marker.kind.toLowerCase());
  const canBeSite = $derived(session.isMaster && (isTown(kind) || kind === 'dungeon'));

  async function remove() {
    const { id, text } = marker;
    if (await confirm({ title: 'Delete this marker?', message: text, action: 'Delete', danger: true }))
      await mutate(DeleteMarker, { id });
  }
</script>

<div class="cluster" role="group" aria-label="Marker: {marker.text}">
  {#if canBeSite}
    <Button small variant="primary" onclick={() => (promoting = marker)}>Make it a {kind}</Button>
  {/if}
  <Button small aria-label="Edit marker" onclick={() => (editing = marker)}>Edit</Button>
  <Button small aria-label="Move marker" onclick={() => onmove(marker)}>Move</Button>
  <Button small aria-label="Delete marker" onclick={remove}>Delete</Button>
</div>
{#if promoting}<PromoteDialog marker={promoting} onclose={() => (promoting = undefined)} />{/if}
{#if editing}<MarkerDialog marker={editing} onclose={() => (editing = undefined)} />{/if}
