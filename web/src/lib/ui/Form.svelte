<script lang="ts">
  import type { Snippet } from 'svelte';
  import { asApiError } from '$lib/api';
  import { toast } from './notifications.svelte';

  /** Ignores a submit while one is in progress, and shows any error that `onsubmit` throws. */
  let { onsubmit, children }: { onsubmit: () => unknown; children: Snippet } = $props();
  let busy = $state(false);
  let problem = $state('');
  let isGone = false;
  $effect(() => () => (isGone = true));

  async function submit(event: SubmitEvent) {
    event.preventDefault();
    if (busy) return;
    busy = true;
    problem = '';
    try {
      await onsubmit();
    } catch (error) {
      if (isGone) toast(asApiError(error).message, 'bad');
      else problem = asApiError(error).message;
    }
    busy = false;
  }
</script>

<form class="stack" onsubmit={submit} aria-busy={busy}>
  {@render children()}
  {#if problem}<p role="alert" {@attach (it) => it.scrollIntoView({ block: 'nearest' })}>{problem}</p>{/if}
</form>

<style>
  [aria-busy='true'] {
    opacity: 0.6;
    cursor: progress;
  }
  p {
    color: var(--bad);
    scroll-margin: 1.5rem;
  }
</style>
