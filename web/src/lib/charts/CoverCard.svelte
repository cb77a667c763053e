<script lang="ts">
  import type { Snippet } from 'svelte';
  import { session } from '$lib/api';
  import { label } from '$lib/ui';
  import CoverDetails from './CoverDetails.svelte';
  import KindIcon from './KindIcon.svelte';
  import { chartLink, type Cover } from './queries';

  let {
    chart,
    stacked = false,
    children,
  }: { chart: Cover; stacked?: boolean; children?: Snippet } = $props();
</script>

<li class={['card stack', { stacked }]}>
  <header>
    <KindIcon kind={chart.kind} />
    <div>
      <small>{label(chart.kind)}</small>
      <h3>
        {#if session.can('CHARTS_READ')}<a href={chartLink(chart.id)}>
            {chart.title}
          </a>{:else}{chart.title}{/if}
      </h3>
    </div>
  </header>
  <CoverDetails {chart} />
  {#if children}<footer class="cluster spread">{@render children()}</footer>{/if}
</li>

<style>
  li {
    gap: 0.55rem;
    outline: 1px solid var(--paper-dark);
    outline-offset: -5px;
  }
  .stacked {
    box-shadow:
      3px 3px 0 -1px var(--paper-light),
      3px 3px 0 var(--rule),
      6px 6px 0 -1px var(--paper-light),
      6px 6px 0 var(--rule);
  }
  header {
    display: flex;
    align-items: center;
    gap: 0.7rem;
    overflow-wrap: anywhere;
  }
  small {
    color: var(--ink-soft);
    font-size: 0.7rem;
    letter-spacing: 0.1em;
    text-transform: uppercase;
  }
  h3 {
    font-size: 1.15rem;
  }
  a {
    color: inherit;
    text-decoration-color: var(--rule);
  }
  a:hover {
    color: var(--accent);
  }
  footer {
    margin-top: 0.2rem;
    padding-top: 0.65rem;
    border-top: 1px dashed var(--rule);
  }
</style>
