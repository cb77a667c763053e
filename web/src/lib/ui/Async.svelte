<script lang="ts" generics="Data">
  import type { Snippet } from 'svelte';
  import type { Loadable } from '$lib/api';
  import Button from './Button.svelte';

  interface Props {
    of: Loadable<Data>;
    empty?: string | Snippet;
    /** By default, the data is empty if it is an array with no items. */
    isEmpty?: (data: Data) => boolean;
    children?: Snippet<[Data]>;
  }

  let {
    of,
    empty = 'Nothing here yet.',
    isEmpty = (data) => Array.isArray(data) && !data.length,
    children,
  }: Props = $props();
</script>

<!-- The layout's banner reports an outage, so data that was loaded before it is shown without an error. -->
{#if of.error && (of.data === undefined || !of.error.isOutage)}
  <div class="state failed" role="alert">
    <p>{of.error.message}</p>
    <Button small onclick={() => of.refetch()}>Try again</Button>
  </div>
{/if}
{#if of.data === undefined}
  {#if of.loading && !of.error}<p class="state loading" role="status">Loading…</p>{/if}
{:else if isEmpty(of.data)}
  <div class="state empty">
    {#if typeof empty === 'string'}{empty}{:else}{@render empty()}{/if}
  </div>
{:else}
  {@render children?.(of.data)}
{/if}

<style>
  .state {
    display: grid;
    justify-items: center;
    gap: 0.6rem;
    padding: 1.75rem 1rem;
    color: var(--ink-soft);
    text-align: center;
  }
  .loading,
  .empty {
    font: italic 1.05rem var(--serif);
  }
  .loading {
    animation: appear 0.3s 0.2s backwards;
  }
  .empty {
    border: 1px dashed var(--rule);
  }
  .failed {
    color: var(--bad);
  }
  @keyframes appear {
    from {
      opacity: 0;
    }
  }
</style>
