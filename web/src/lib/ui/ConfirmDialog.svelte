<script lang="ts">
  import Button from './Button.svelte';
  import Dialog from './Dialog.svelte';
  import { notifications } from './notifications.svelte';

  const answer = (agreed: boolean) => notifications.question?.answer(agreed);
</script>

{#if notifications.question}
  {@const { title, message, action = 'Confirm', danger } = notifications.question}
  <Dialog {title} onclose={() => answer(false)}>
    {#if message}<p>{message}</p>{/if}
    <div class="cluster">
      <Button onclick={() => answer(false)}>{action ? 'Cancel' : 'OK'}</Button>
      {#if action}<Button variant={danger ? 'danger' : 'primary'} onclick={() => answer(true)}>
          {action}
        </Button>{/if}
    </div>
  </Dialog>
{/if}
