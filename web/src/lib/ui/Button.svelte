<script lang="ts">
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import { attempt } from './notifications.svelte';

  interface Props extends Omit<HTMLButtonAttributes, 'onclick'> {
    variant?: 'plain' | 'primary' | 'danger' | 'quiet';
    small?: boolean;
    /** Makes it a link. */
    href?: string;
    /** The button is busy until a returned promise settles, and a failure is shown in a toast. */
    onclick?: (event: MouseEvent) => unknown;
  }

  let { variant = 'plain', small = false, href, onclick, children, ...rest }: Props = $props();
  let busy = $state(false);

  async function press(event: MouseEvent) {
    if (busy || !onclick) return;
    busy = true;
    await attempt(() => onclick(event));
    busy = false;
  }
</script>

{#if href}
  <a class={['button', variant, { small }]} {href} aria-label={rest['aria-label']}>{@render children?.()}</a>
{:else}
  <button
    type="button"
    {...rest}
    class={['button', variant, { small }, rest.class]}
    aria-busy={busy}
    onclick={press}
  >
    {@render children?.()}
  </button>
{/if}

<style>
  .button {
    display: inline-block;
    padding: 0.4rem 0.9rem;
    border: 1px solid var(--ink-soft);
    border-radius: var(--radius);
    background: var(--paper-light);
    color: var(--ink);
    text-decoration: none;
    cursor: pointer;
  }
  .button:hover {
    filter: brightness(0.94);
  }
  .small {
    padding: 0.2rem 0.55rem;
    font-size: 0.85rem;
  }
  .primary {
    border-color: var(--accent);
    background: var(--accent);
    color: var(--paper-light);
  }
  .danger {
    border-color: var(--bad);
    color: var(--bad);
  }
  .quiet {
    border-color: transparent;
    background: none;
    color: var(--accent);
    text-decoration: underline;
  }
  [aria-pressed='true'] {
    background: var(--ink);
    color: var(--paper-light);
  }
  :disabled {
    opacity: 0.5;
    cursor: not-allowed;
  }
  [aria-busy='true'] {
    opacity: 0.6;
    cursor: progress;
  }
</style>
