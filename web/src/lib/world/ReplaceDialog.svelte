<!-- @component Asks before the world is replaced: it lists all that will go, and offers the world file first. -->
<script lang="ts">
  import { asApiError, download, fetchWithToken, session } from '$lib/api';
  import { Button, Dialog } from '$lib/ui';

  /** `action` is the label of the button that goes ahead. */
  let {
    action,
    onreplace,
    onclose,
  }: { action: string; onreplace: () => Promise<void>; onclose: () => void } = $props();

  const listed: Promise<{ contents: string[] }> = fetchWithToken('/world/contents').then((it) => it.json());
  const save = () => download('/world/export.json', `${session.world.name}.json`);

  async function replace() {
    await onreplace();
    onclose();
  }
</script>

<Dialog title="Delete {session.world.name}?" {onclose}>
  {#await listed}
    <p class="muted">Counting what it holds…</p>
  {:then { contents }}
    <p>All of this goes for good, with all that the characters own and know:</p>
    <ul>
      {#each contents as line (line)}<li>{line}</li>{/each}
    </ul>
    <div><Button variant="primary" onclick={save}>Download the world file first</Button></div>
    <p class="muted">It keeps all that you have made, but nothing of the players.</p>
    <div class="cluster">
      <Button onclick={onclose}>Cancel</Button>
      <Button variant="danger" onclick={replace}>{action}</Button>
    </div>
  {:catch error}
    <p role="alert">{asApiError(error).message}</p>
  {/await}
</Dialog>

<style>
  ul {
    margin: 0;
    padding-left: 1.2rem;
  }
</style>
