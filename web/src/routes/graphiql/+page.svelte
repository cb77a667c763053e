<script lang="ts">
  import { asApiError, session } from '$lib/api';
  import { Async } from '$lib/ui';

  const { token, isMaster } = session;
  const waiting = {
    data: undefined,
    error: undefined,
    loading: true,
    refetch: async () => location.reload(),
  };
</script>

<svelte:head><title>GraphiQL · Fogline</title></svelte:head>

{#await import('$lib/graphiql/mount')}
  <Async of={waiting} />
{:then { mount }}
  <div {@attach (element) => mount(element, token ?? '', isMaster)}></div>
{:catch error}
  <Async of={{ ...waiting, error: asApiError(error) }} />
{/await}

<style>
  div {
    height: 100%;
    min-width: 44rem;
  }
  div :global(.graphiql-container) {
    --color-base: 43, 72%, 94%;
    --color-neutral: 34, 30%, 18%;
    --color-primary: 12, 64%, 37%;
  }
</style>
