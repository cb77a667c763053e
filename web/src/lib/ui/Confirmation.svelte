<script lang="ts">
  import Button from './Button.svelte';
  import Dialog from './Dialog.svelte';
  import { notices } from './notices.svelte';

  const answer = (agreed: boolean) => notices.question?.answer(agreed);
</script>

{#if notices.question}
  {@const { title, message, action = 'Confirm', danger } = notices.question}
  <Dialog {title} onclose={() => answer(false)}>
    {#if message}<p>{message}</p>{/if}
    <div class="cluster">
      <Button onclick={() => answer(false)}>Cancel</Button>
      <Button variant={danger ? 'danger' : 'primary'} onclick={() => answer(true)}>{action}</Button>
    </div>
  </Dialog>
{/if}
