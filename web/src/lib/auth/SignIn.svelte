<script lang="ts">
  import { link } from '$lib/api';
  import TokenForm from './TokenForm.svelte';

  let isEmpty = $state(false);

  // The one route that tells this without a token.
  fetch(link('/readyz'))
    .then((response) => response.json())
    .then(({ status }) => (isEmpty = status === 'there is no world yet'))
    .catch(() => {});
</script>

<svelte:head><title>Sign in · Fogline</title></svelte:head>

<section class="card stack">
  <img src={link('/favicon.svg')} alt="" width="64" height="64" />
  <h1>Fogline</h1>
  <p class="motto">The map holds only what you have learned.</p>
  {#if isEmpty}
    <p role="status">There is no world here yet. Players can sign in once the game master has made one.</p>
  {/if}
  <TokenForm
    hint={isEmpty
      ? 'If you are the game master, run “fogline admin-token” on the server to get one.'
      : 'Your game master has one for you. The demo prints a link for each character.'}
  />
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
</style>
