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
  import { catchLostFocus } from '$lib/ui/focus';
  import Toasts from '$lib/ui/Toasts.svelte';
  import TilePatterns from '$lib/world/art/TilePatterns.svelte';

  let { children } = $props();
  session.keepFresh();
  offerSignIn();
  $effect(catchLostFocus);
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
  {#if session.ready && path !== CONSENT_PATH}{#key session.world.id}<TopBar />{/key}{/if}
  {#if connection.lost}
    <p class="lost" role="alert">The connection is lost. Trying again; what you see may be out of date.</p>
  {/if}
  <!-- It scrolls, so the keyboard must be able to reach it. -->
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <main id="content" tabindex="0">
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
{#if session.ready}<TilePatterns />{/if}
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
    outline-offset: -2px;
    box-shadow: inset 0 0 7rem #a07c3c2b;
  }
  .lost {
    padding: 0.35rem 1rem;
    background: var(--accent);
    color: var(--paper-light);
    text-align: center;
  }
</style>
