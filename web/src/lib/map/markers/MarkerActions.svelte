<script lang="ts">
  import { mutate } from '$lib/api';
  import { Button, confirm } from '$lib/ui';
  import type { MapMarker } from '../types';
  import MarkerDialog from './MarkerDialog.svelte';
  import { DeleteMarker } from './operations';

  let { marker, onmove }: { marker: MapMarker; onmove: (marker: MapMarker) => void } = $props();

  let editing = $state.raw<MapMarker>();

  async function remove() {
    const { id, text } = marker;
    if (await confirm({ title: 'Delete this marker?', message: text, action: 'Delete', danger: true }))
      await mutate(DeleteMarker, { id });
  }
</script>

<div class="cluster" role="group" aria-label="Marker: {marker.text}">
  <Button small aria-label="Edit marker" onclick={() => (editing = marker)}>Edit</Button>
  <Button small aria-label="Move marker" onclick={() => onmove(marker)}>Move</Button>
  <Button small aria-label="Delete marker" onclick={remove}>Delete</Button>
</div>
{#if editing}<MarkerDialog marker={editing} onclose={() => (editing = undefined)} />{/if}
