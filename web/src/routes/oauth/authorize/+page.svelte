<script lang="ts">
  import { asApiError, session } from '$lib/api';
  import { describeRequest } from '$lib/auth/consent';
  import ConsentForm from '$lib/auth/ConsentForm.svelte';
  import { offeredSignIns } from '$lib/auth/other-tabs.svelte';
  import TokenForm from '$lib/auth/TokenForm.svelte';
  import { Async, Button } from '$lib/ui';

  const request = describeRequest(location.search);
  const offers = offeredSignIns();

  function throughTheGame(loginUrl: string): string {
    const url = new URL(loginUrl, location.origin);
    url.searchParams.set('return_to', location.origin + location.pathname + location.search);
    return url.href;
  }
</script>

<svelte:head><title>Connect an app · Fogline</title></svelte:head>

<section class="card stack">
  {#await request}
    <p role="status">Loading…</p>
  {:then asked}
    <h1>Connect {asked.name}?</h1>
    <p>
      {asked.isOfficial
        ? 'The game master registered this app.'
        : 'A player registered this app, and chose its name. The game has not checked it.'}
      You will be sent back to <b>{asked.destination}</b>.
    </p>
    {#if session.ready}
      <ConsentForm {asked} />
    {:else if session.token}
      <Async of={{ data: undefined, error: session.error, loading: true, refetch: session.refresh }} />
    {:else}
      <h2>First, sign in</h2>
      {#each offers as { name, token } (token)}
        <Button variant="primary" onclick={() => session.signIn(token)}>Continue as {name}</Button>
      {/each}
      {#if asked.loginUrl}
        <Button variant="primary" href={throughTheGame(asked.loginUrl)}>Sign in through the game</Button>
      {/if}
      <TokenForm hint="It stays with this page. The app never sees it." />
      <Button variant="quiet" onclick={() => location.replace(asked.denyUrl)}>Go back to the app</Button>
    {/if}
  {:catch error}
    <h1>This app cannot be connected</h1>
    <p role="alert">{asApiError(error).message}</p>
    <p class="muted">Nothing has been shared. Its author can mend the link.</p>
  {/await}
</section>

<style>
  section {
    width: min(32rem, 100% - 1.5rem);
    margin: 6vh auto 2rem;
    padding: clamp(1rem, 4vw, 2rem);
    overflow-wrap: anywhere;
  }
  h1 {
    font-size: 1.5rem;
  }
</style>
