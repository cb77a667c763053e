<!-- @component Every settlement and wilderness, for the game master. -->
<script lang="ts">
  import { paged } from '$lib/api';
  import { hexName } from '$lib/map/hexes';
  import { Async, label, LoadMore } from '$lib/ui';
  import { placeLink } from './actions';
  import { AllPlaces } from './operations';

  const places = paged(AllPlaces, (data) => data.admin.places);
</script>

<Async of={places} empty="No site holds a place yet.">
  <ul class="plain">
    {#each places.data ?? [] as place (place.id)}
      <li>
        <a href={placeLink(place)}>{place.name}</a>
        <span class="muted">{label(place.kind)}{place.hex ? ` at ${hexName(place.hex)}` : ''}</span>
      </li>
    {/each}
  </ul>
  <LoadMore of={places} />
</Async>
