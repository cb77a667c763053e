<!-- @component The time of day as a character can tell it: by a shadow, by the stars, or hardly at all. -->
<script lang="ts">
  import { graphql, query, session } from '$lib/api';
  import { date } from '$lib/ui';

  const Outlook = graphql(`
    query Outlook {
      viewer {
        character {
          hasCompass
          position {
            q
          }
          bearings {
            fix {
              error
            }
          }
        }
      }
    }
  `);
  const HOURS = 'twelve one two three four five six seven eight nine ten eleven'.split(' ');
  /** The Plough, around the pole star. */
  const STARS = [
    [0, -8],
    [0, -12],
    [4, -12.5],
    [4.5, -9],
    [7.5, -7],
    [9.5, -4.5],
    [12.5, -3],
  ];

  const outlook = query(Outlook);
  const me = $derived(outlook.data?.viewer.character);
  const knowsNorth = $derived(!!(me?.hasCompass || me?.position || me?.bearings?.fix));
  const { sunrise, sunset, clearSky } = $derived(session.world);
  const hour = $derived((session.now / 3_600_000) % 24);
  const isDay = $derived(hour >= sunrise && hour < sunset);
  const canTell = $derived(clearSky && knowsNorth);

  const words = $derived.by(() => {
    if (!canTell)
      return `${isDay ? 'Day' : 'Night'}, ${clearSky ? 'but which way is north?' : 'under cloud'}`;
    const nearest = Math.round(hour) % 24;
    const named = nearest === 0 ? 'midnight' : nearest === 12 ? 'noon' : HOURS[nearest % 12];
    return `About ${named}, by the ${isDay ? 'sundial' : 'stars'}`;
  });
</script>

{#if outlook.data}
  <span class="sundial" role="group" aria-label="Time of day" title={words}>
    <svg viewBox="-16 -16 32 32" aria-hidden="true">
      <circle r="15" fill={isDay ? '#f3dfae' : '#1d2b4a'} stroke="#d2a94f" stroke-width="1.5" />
      {#if !clearSky}
        <path d="M-8 5C-14 5-12-3-7-1C-7-9 4-9 4-3C12-6 13 5 7 5Z" fill="#b9b6ad" />
      {:else if !knowsNorth}
        <text y="6" fill={isDay ? '#33271b' : '#fff'}>?</text>
      {:else if isDay}
        {#each { length: 7 }, mark}<path
            d="M0-11V-14"
            stroke="#33271b"
            transform="rotate({30 * mark - 90})"
          />{/each}
        <!-- A shadow points west at sunrise, north at midday, and east at sunset. -->
        <path
          class="shadow"
          d="M-2 0L0-13L2 0Z"
          fill="#33271b"
          transform="rotate({((hour - sunrise) / (sunset - sunrise)) * 180 - 90})"
        />
        <circle r="2.5" fill="#9c3b22" />
      {:else}
        <g class="stars" fill="#fff" transform="rotate({-15 * hour})">
          <circle r="1.5" />
          {#each STARS as [cx, cy], index (index)}<circle {cx} {cy} r="1" />{/each}
        </g>
      {/if}
    </svg>
    <span class="words">{date(session.now)}<br />{words}</span>
  </span>
{/if}

<style>
  .sundial {
    display: inline-flex;
    align-items: center;
    gap: 0.4rem;
    font-size: 0.78rem;
    line-height: 1.15;
  }
  svg {
    flex: none;
    width: 30px;
    margin: -4px 0;
  }
  text {
    font: 700 17px var(--serif);
    text-anchor: middle;
  }
  @media (max-width: 44rem) {
    .words {
      position: absolute;
      clip-path: inset(50%);
      width: 1px;
      overflow: hidden;
    }
  }
</style>
