<script lang="ts">
  import { signInLink } from '$lib/api';
  import { Button, Dialog } from '$lib/ui';
  import ShownOnce from '$lib/ui/ShownOnce.svelte';

  /** `token` is null if the answer that held it was lost on the way. */
  let { title, token, onclose }: { title: string; token: string | null; onclose: () => void } = $props();
</script>

<Dialog {title} {onclose}>
  {#if token}
    <ShownOnce
      label="Sign-in link"
      hint="Copy it now: it is not shown again. Whoever opens it plays this character."
      value={signInLink(token)}
    />
  {:else}
    <p>Their sign-in link was lost on the way. Make another under Players.</p>
  {/if}
  <Button variant="primary" onclick={onclose}>Done</Button>
</Dialog>
