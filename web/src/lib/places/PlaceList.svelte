<!-- @component Every settlement and wilderness, for the game master. -->
<script lang="ts">
  import { paged } from '$lib/api';
  import { hexName } from '$lib/map/hexes';
  import { Async, label, LoadMore } from '$lib/ui';
  import { addressOf } from './going';
  import { EveryPlace } from './operations';

  const places = paged(EveryPlace, (data) => data.admin.places);
</script>

<Async of={places} empty="No site holds a place yet.">
  <ul class="plain">
    {#each places.data ?? [] as place (place.id)}
      <li>
        <a href={addressOf(place)}>{place.name}</a>
        <span class="muted">{label(place.kind)}{place.hex ? ` at ${hexName(place.hex)}` : ''}</span>
      </li>
    {/each}
  </ul>
  <LoadMore of={places} />
</Async>
