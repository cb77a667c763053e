<script lang="ts">
  import { dismiss, notifications } from './notifications.svelte';
</script>

<div class="toasts stack" aria-live="polite">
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
    z-index: 100;
    bottom: 1rem;
    left: 50%;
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
