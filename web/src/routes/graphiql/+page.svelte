<script lang="ts">
  import { untrack } from 'svelte';
  import { asApiError } from '$lib/api';
  import { Async } from '$lib/ui';

  const waiting = {
    data: undefined,
    error: undefined,
    loading: true,
    refetch: async () => location.reload(),
  };
</script>

<svelte:head><title>GraphiQL · Fogline</title></svelte:head>

<h1 class="visually-hidden">GraphiQL</h1>
{#await import('$lib/graphiql/mount')}
  <Async of={waiting} />
{:then { mount }}
  <div {@attach (element) => untrack(() => mount(element))}></div>
{:catch error}
  <Async of={{ ...waiting, error: asApiError(error) }} />
{/await}

<style>
  div {
    height: 100%;
  }
  div :global(.graphiql-container) {
    --color-base: 43, 72%, 94%;
    --color-neutral: 34, 30%, 18%;
    --color-primary: 12, 64%, 37%;
    --color-secondary: 242, 51%, 45%;
    --color-tertiary: 188, 100%, 22%;
    --color-info: 208, 100%, 33%;
    --color-success: 158, 60%, 25%;
    --color-warning: 36, 100%, 26%;
    --alpha-secondary: 0.85;
    --alpha-tertiary: 0.76;
  }
  div :global(button.graphiql-tab-close) {
    min-width: 24px;
    min-height: 24px;
  }
  /* The result goes under the editor, and an open side panel over both. */
  @media (width < 44rem) {
    div :global {
      .graphiql-container #graphiql-session,
      .graphiql-container .graphiql-main {
        flex-direction: column;
      }
      .graphiql-editors,
      .graphiql-response,
      .graphiql-main > * {
        min-height: 0;
      }
      .graphiql-container .graphiql-response {
        width: auto;
      }
      .graphiql-horizontal-drag-bar,
      .graphiql-logo {
        display: none !important;
      }
    }
  }
</style>
