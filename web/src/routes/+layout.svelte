<script lang="ts">
  import '../app.css';
  import { afterNavigate, goto } from '$app/navigation';
  import { page } from '$app/state';
  import { connection, link, session, withoutPrefix } from '$lib/api';
  import { signInAndCleanUrl } from '$lib/api/token-link';
  import { CONSENT_PATH } from '$lib/auth/consent';
  import { offerSignIn } from '$lib/auth/other-tabs.svelte';
  import SignIn from '$lib/auth/SignIn.svelte';
  import { sections } from '$lib/shell/sections';
  import TopBar from '$lib/shell/TopBar.svelte';
  import { Async } from '$lib/ui';
  import ConfirmDialog from '$lib/ui/ConfirmDialog.svelte';
  import Toasts from '$lib/ui/Toasts.svelte';

  let { children } = $props();
  session.keepFresh();
  offerSignIn();
  afterNavigate(signInAndCleanUrl);

  const path = $derived(withoutPrefix(page.url.pathname));
  const home = $derived(
    session.ready ? (sections().find(({ href }) => href === '/') ?? sections()[0]).href : '/',
  );
  const mustRedirect = $derived(
    session.ready && (path === '/' ? home !== '/' : path.startsWith('/master') && !session.isMaster),
  );
  $effect(() => {
    if (mustRedirect) void goto(link(home), { replaceState: true });
  });
</script>

<svelte:window onhashchange={signInAndCleanUrl} />

<div class="app">
  {#if session.ready && path !== CONSENT_PATH}<TopBar />{/if}
  {#if connection.lost}
    <p class="lost" role="alert">The connection is lost. Trying again; what you see may be out of date.</p>
  {/if}
  <main id="content" tabindex="-1">
    {#if path === CONSENT_PATH}
      {@render children()}
    {:else if !session.token}
      <SignIn />
    {:else if !session.ready && session.error?.code === 'NO_WORLD'}
      <!-- Until there is a world, no token but a game master's is valid. -->
      {#await import('$lib/master/FirstWorld.svelte') then { default: FirstWorld }}<FirstWorld />{/await}
    {:else if !session.ready}
      <Async
        of={{ data: undefined, error: session.error, loading: !session.error, refetch: session.refresh }}
      />
    {:else if !mustRedirect}
      {#key `${session.token} ${session.world.id}`}{@render children()}{/key}
    {/if}
  </main>
</div>
<ConfirmDialog />
<Toasts />

<style>
  .app {
    display: flex;
    flex-direction: column;
    height: 100dvh;
  }
  main {
    position: relative;
    flex: 1;
    min-height: 0;
    overflow: auto;
    outline: none;
    box-shadow: inset 0 0 7rem #a07c3c2b;
  }
  .lost {
    padding: 0.35rem 1rem;
    background: var(--accent);
    color: var(--paper-light);
    text-align: center;
  }
</style>
