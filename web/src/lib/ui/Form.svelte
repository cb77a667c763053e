<script lang="ts">
  import type { Snippet } from 'svelte';
  import { asApiError } from '$lib/api';

  /** Ignores a submit while one is in progress, and shows any error that `onsubmit` throws. */
  let { onsubmit, children }: { onsubmit: () => unknown; children: Snippet } = $props();
  let busy = $state(false);
  let problem = $state('');

  async function submit(event: SubmitEvent) {
    event.preventDefault();
    if (busy) return;
    busy = true;
    problem = '';
    try {
      await onsubmit();
    } catch (error) {
      problem = asApiError(error).message;
    }
    busy = false;
  }
</script>

<form class="stack" onsubmit={submit} aria-busy={busy}>
  {@render children()}
  {#if problem}<p role="alert">{problem}</p>{/if}
</form>

<style>
  [aria-busy='true'] {
    opacity: 0.6;
    cursor: progress;
  }
  p {
    color: var(--bad);
  }
</style>
