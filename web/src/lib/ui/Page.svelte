<script lang="ts">
  import type { Snippet } from 'svelte';

  let {
    title,
    subtitle,
    actions,
    wide = false,
    children,
  }: { title: string; subtitle?: string; actions?: Snippet; wide?: boolean; children: Snippet } = $props();
</script>

<svelte:head><title>{title} · Fogline</title></svelte:head>

<div class={['page stack', { wide }]}>
  <header class="cluster spread">
    <div>
      <h1>{title}</h1>
      {#if subtitle}<p>{subtitle}</p>{/if}
    </div>
    {#if actions}<div class="cluster">{@render actions()}</div>{/if}
  </header>
  {@render children()}
</div>

<style>
  .page {
    gap: 1.25rem;
    max-width: 70rem;
    margin: 0 auto;
    padding: 1.5rem clamp(0.75rem, 3vw, 2rem) 3rem;
  }
  .wide {
    max-width: none;
  }
  header {
    padding-bottom: 0.75rem;
    border-bottom: 3px double var(--rule);
    overflow-wrap: anywhere;
  }
  p {
    margin-top: 0.25rem;
    color: var(--ink-soft);
    font: italic 1.05rem var(--serif);
  }
</style>
