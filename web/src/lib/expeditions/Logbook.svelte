<script lang="ts">
  import { paged } from '$lib/api';
  import { Async, Button, label, LoadMore, Time } from '$lib/ui';
  import { PastExpeditions } from './operations';

  let { onopen }: { onopen: (id: string) => void } = $props();

  const past = paged(PastExpeditions, (data) => data.viewer.character?.expeditions);
</script>

<section aria-label="Logbook">
  <h3>Logbook</h3>
  <Async
    of={past}
    empty="No expedition has come back yet."
    isEmpty={(all) => !all.some((each) => each.endedAt)}
  >
    {#snippet children(expeditions)}
      <ul class="plain">
        {#each expeditions as { id, kind, status, endedAt } (id)}
          {#if endedAt}
            <li class="cluster spread">
              <Button small variant="quiet" onclick={() => onopen(id)}>
                {label(kind)}{status === 'COMPLETED' ? '' : `, ${status.toLowerCase()}`}
              </Button>
              <span class="muted"><Time at={endedAt} /></span>
            </li>
          {/if}
        {/each}
      </ul>
      <LoadMore of={past} />
    {/snippet}
  </Async>
</section>
