<script lang="ts">
  import { label } from '$lib/ui';
  import { UNREADABLE_TEXT, type Written } from './writing';

  let { text, language }: Written = $props();
</script>

{#if text === null}
  <span class="muted">
    <span aria-hidden="true">{UNREADABLE_TEXT}</span> Written in {label(language)}, which you cannot read
  </span>
{:else}
  <span class="writing">{text}</span>
  {#if language !== 'common'}<small class="muted">in {label(language)}</small>{/if}
{/if}

<style>
  .writing {
    font: italic 1.05rem var(--serif);
    overflow-wrap: anywhere;
  }
</style>
