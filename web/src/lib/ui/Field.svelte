<script lang="ts">
  import type { Snippet } from 'svelte';

  /** Labels the native control inside it. `inline` is for a checkbox or a radio button. */
  let {
    label,
    hint,
    inline = false,
    children,
  }: { label: string; hint?: string; inline?: boolean; children: Snippet } = $props();
</script>

<div>
  <label class={{ inline }}><span>{label}</span>{@render children()}</label>
  {#if hint}<small class="muted">{hint}</small>{/if}
</div>

<style>
  label {
    display: flex;
    flex-direction: column;
    gap: 0.2rem;
  }
  label:not(.inline) span {
    font-size: 0.85rem;
    font-weight: 600;
  }
  .inline {
    flex-direction: row-reverse;
    align-items: center;
    justify-content: flex-end;
    gap: 0.4rem;
    min-height: 1.5rem;
  }
  small {
    display: block;
    margin-top: 0.15rem;
    font-size: 0.8rem;
  }
</style>
