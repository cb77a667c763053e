<script lang="ts">
  import { dismiss, notifications } from './notifications.svelte';

  /** Only the top layer shows over an open dialog, and the last to be shown there is uppermost. */
  function raise(element: HTMLElement): void {
    void notifications.toasts.length;
    element.hidePopover();
    element.showPopover();
  }
</script>

<div class="toasts stack" aria-live="polite" popover="manual" {@attach raise}>
  {#each notifications.toasts as { id, message, tone } (id)}
    <div class="card {tone}" role={tone === 'bad' ? 'alert' : 'status'}>
      <b aria-hidden="true">{tone === 'bad' ? '!' : '✓'}</b>
      <p>{message}</p>
      <button type="button" aria-label="Dismiss" onclick={() => dismiss(id)}>×</button>
    </div>
  {/each}
</div>

<style>
  .toasts {
    position: fixed;
    inset: auto auto 1rem 50%;
    padding: 0;
    overflow: visible;
    border: 0;
    background: none;
    color: inherit;
    width: min(26rem, 100% - 2rem);
    translate: -50%;
  }
  .card {
    --tone: var(--good);
    display: flex;
    align-items: baseline;
    gap: 0.6rem;
    padding: 0.6rem 0.8rem;
    border-color: var(--tone);
  }
  .bad {
    --tone: var(--bad);
  }
  b {
    color: var(--tone);
  }
  p {
    flex: 1;
    min-width: 0;
  }
  button {
    border: 0;
    background: none;
    cursor: pointer;
  }
</style>
