<script lang="ts">
  import { session } from '$lib/api';
  import { tokenFromLink } from '$lib/api/token-link';
  import { Button, Field, Form } from '$lib/ui';

  let { hint }: { hint: string } = $props();
  let typed = $state('');
</script>

{#if session.refusal}<p role="alert">The token was not accepted. {session.refusal}</p>{/if}
<Form onsubmit={() => session.signIn(tokenFromLink(typed.trim()) ?? typed.trim())}>
  <Field label="Token or link" {hint}>
    <input type="password" bind:value={typed} required autocomplete="off" />
  </Field>
  <Button type="submit" variant="primary">Sign in</Button>
</Form>

<style>
  p {
    color: var(--bad);
  }
</style>
