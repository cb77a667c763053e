<script lang="ts">
  import { session } from '$lib/api';
  import { tokenFromLink } from '$lib/api/token-link';
  import { Button, Field, Form } from '$lib/ui';

  let typed = $state('');
</script>

<svelte:head><title>Sign in · Fogline</title></svelte:head>

<section class="card stack">
  <img src="/favicon.svg" alt="" width="64" height="64" />
  <h1>Fogline</h1>
  <p class="motto">The map holds only what you have learned.</p>
  {#if session.refusal}<p class="refusal" role="alert">The token was not accepted. {session.refusal}</p>{/if}
  <Form onsubmit={() => session.signIn(tokenFromLink(typed.trim()) ?? typed.trim())}>
    <Field
      label="Token or link"
      hint="Your game master has one for you. The demo prints a link for each character."
    >
      <input type="password" bind:value={typed} required autocomplete="off" />
    </Field>
    <Button type="submit" variant="primary">Sign in</Button>
  </Form>
</section>

<style>
  section {
    width: min(26rem, 100% - 2rem);
    margin: 12vh auto 2rem;
    padding: 2rem;
    outline: 3px double var(--rule);
    outline-offset: -10px;
  }
  img,
  h1,
  .motto {
    align-self: center;
    text-align: center;
  }
  .motto {
    color: var(--ink-soft);
    font: italic 1.05rem var(--serif);
  }
  .refusal {
    color: var(--bad);
  }
</style>
