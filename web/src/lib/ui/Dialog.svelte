<script lang="ts">
  import type { Snippet } from 'svelte';

  /** A modal, open for as long as it is mounted. */
  let {
    title,
    onclose,
    wide = false,
    children,
  }: { title: string; onclose: () => void; wide?: boolean; children: Snippet } = $props();
  const id = $props.id();

  function open(dialog: HTMLDialogElement) {
    const opener = document.activeElement as HTMLElement | null;
    dialog.showModal();
    return () => queueMicrotask(() => opener?.focus());
  }
</script>

<dialog class={['card', { wide }]} aria-labelledby={id} {onclose} {@attach open}>
  <div class="stack">
    <h2 {id}>{title}</h2>
    {@render children()}
  </div>
  <button type="button" aria-label="Close" onclick={onclose}>×</button>
</dialog>

<style>
  dialog {
    width: min(30rem, 100% - 1.5rem);
    padding: 1.25rem;
    color: inherit;
  }
  .wide {
    width: min(58rem, 100% - 1.5rem);
  }
  dialog::backdrop {
    background: #2d241899;
  }
  h2 {
    padding-right: 2rem;
  }
  button {
    position: absolute;
    top: 0.6rem;
    right: 0.6rem;
    width: 2rem;
    border: 0;
    background: none;
    font-size: 1.4rem;
    cursor: pointer;
  }
</style>
