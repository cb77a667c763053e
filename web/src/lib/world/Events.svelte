<script lang="ts">
  import { paged, session } from '$lib/api';
  import { hexName } from '$lib/map/hexes';
  import type { Hex } from '$lib/map/types';
  import { Async, Button, LoadMore, Time } from '$lib/ui';
  import { WorldEvents } from './operations';

  let { onshow }: { onshow: (center: Hex, radius: number) => void } = $props();
  const events = paged(WorldEvents, (data) => data.admin.events);
</script>

<section class="card stack">
  <h2>Events</h2>
  <Async of={events} empty="All has been quiet.">
    {#snippet children(nodes)}
      <ul class="plain stack">
        {#each nodes as { id, kind, center, radius, ...event } (id)}
          <li>
            <div class="cluster spread">
              <h3>{kind}</h3>
              {#if center}<Button
                  small
                  variant="quiet"
                  aria-label="Show the {kind} at {hexName(center)}"
                  onclick={() => onshow(center, radius ?? 0)}
                >
                  {hexName(center)}
                </Button>{/if}
            </div>
            <p class="muted">
              Took {event.freshnessLoss} freshness, <Time at={event.raisedAt} />.
              {#if Date.parse(event.endsAt) > session.now}Drift ×{event.driftMultiplier}, ending <Time
                  at={event.endsAt}
                />.{/if}
            </p>
          </li>
        {/each}
      </ul>
      <LoadMore of={events} />
    {/snippet}
  </Async>
</section>

<style>
  h3::first-letter {
    text-transform: uppercase;
  }
</style>
