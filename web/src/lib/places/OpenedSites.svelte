<!-- @component The sites that the character has opened. -->
<script lang="ts">
  import { paged } from '$lib/api';
  import { hexName } from '$lib/map/hexes';
  import { Async, date, label, LoadMore } from '$lib/ui';
  import { placeLink } from './actions';
  import { Openings } from './operations';

  const openings = paged(Openings, (data) => data.viewer.character?.openings);
</script>

<Async of={openings} empty="You have opened no site yet. Stand on one, pick it on your map, and go in.">
  <ul class="plain cards">
    {#each openings.data ?? [] as { id, place, siteName, siteKind, hex, openedAt, xp } (id)}
      <li class="card">
        <h3>
          {#if place}<a href={placeLink(place)}>{place.name}</a>{:else}{siteName ?? label(siteKind)}{/if}
        </h3>
        <p class="muted">
          {label(siteKind)} at {hexName(hex)}. Opened {date(openedAt)}{xp ? `, for ${xp} XP` : ''}.
        </p>
      </li>
    {/each}
  </ul>
  <LoadMore of={openings} />
</Async>
