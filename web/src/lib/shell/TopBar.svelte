<script lang="ts">
  import { page } from '$app/state';
  import ActivityButton from '$lib/activity/ActivityButton.svelte';
  import { graphql, link, query, session, withoutPrefix } from '$lib/api';
  import { coins, dateTime } from '$lib/ui';
  import { sections } from './sections';
  import Sundial from './Sundial.svelte';

  const Purse = graphql(`
    query Purse {
      viewer {
        character {
          coins
        }
      }
    }
  `);
  const purse = query(Purse, () => (session.character && session.can('TRADE') ? {} : null));
  const balance = $derived(purse.data?.viewer.character?.coins);

  const links = $derived(sections());
  const section = $derived(withoutPrefix(page.url.pathname).split('/')[1]);
</script>

<header>
  <a class="skip" href="#content">Skip to the content</a>
  <span class="world">
    <img src={link('/favicon.svg')} alt="Fogline" width="24" height="24" /><span>{session.world.name}</span>
  </span>
  <nav aria-label="Main">
    {#each links as { href, name } (href)}
      <a href={link(href)} aria-current={href.split('/')[1] === section ? 'page' : undefined}>{name}</a>
    {/each}
  </nav>
  <div class="who">
    {#if session.world.navigation && session.character && session.can('MAP_READ')}
      <Sundial />
    {:else}
      <span class="clock" title="The game clock">{dateTime(session.now)}</span>
    {/if}
    <strong>{session.character?.name ?? (session.isMaster ? 'Game master' : 'API key')}</strong>
    {#if balance != null}<span class="purse">{coins(balance)}</span>{/if}
    {#if session.character}<ActivityButton characterId={session.character.id} />{/if}
    <button type="button" onclick={() => session.signOut()}>Sign out</button>
  </div>
</header>

<style>
  header {
    --focus: var(--brass);
    display: flex;
    align-items: center;
    gap: 0 1.25rem;
    padding: 0 1rem;
    border-bottom: 2px solid var(--brass);
    background: var(--desk);
    color: var(--paper);
    white-space: nowrap;
  }
  .skip {
    position: absolute;
    z-index: 100;
    top: -4rem;
    padding: 0.5rem;
    background: var(--paper);
  }
  .skip:focus {
    top: 0;
  }
  .world {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    min-width: 1.5rem;
    font: 600 1.1rem var(--serif);
  }
  .world span,
  strong {
    max-width: 12rem;
    overflow: hidden;
    text-overflow: ellipsis;
  }
  nav {
    display: flex;
    flex: 1;
    overflow-x: auto;
  }
  nav a {
    padding: 0 0.7rem;
    outline-offset: -3px;
    color: var(--paper-dark);
    font: 1rem/2.75rem var(--serif);
    text-decoration: none;
  }
  nav a:hover {
    background: #fff1;
  }
  nav a[aria-current] {
    box-shadow: inset 0 -3px var(--brass);
    background: #fff1;
    color: #fff;
  }
  .who {
    display: flex;
    align-items: center;
    gap: 0.8rem;
    min-width: 0;
    font-size: 0.85rem;
    font-variant-numeric: tabular-nums;
  }
  .purse {
    color: var(--brass);
  }
  button {
    min-height: 2.75rem;
    padding: 0;
    border: 0;
    background: none;
    text-decoration: underline;
    cursor: pointer;
  }
  @media (max-width: 84rem) {
    header {
      display: grid;
      grid-template-columns: minmax(1.5rem, 1fr) auto;
      padding: 0 0.6rem;
    }
    nav {
      grid-area: 2 / 1 / auto / -1;
      margin: 0 -0.6rem;
    }
  }
  @media (max-width: 36rem) {
    .clock,
    .world span {
      display: none;
    }
    nav {
      flex-wrap: wrap;
    }
    nav a {
      flex: auto;
      min-width: 20%;
      padding: 0 0.2rem;
      font-size: 0.9rem;
      text-align: center;
    }
    strong {
      max-width: 5rem;
    }
    .who {
      gap: 0.55rem;
    }
  }
</style>
