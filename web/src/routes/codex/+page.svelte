<script lang="ts">
  import { graphql, paged, query, session } from '$lib/api';
  import { Async, count, date, label, LoadMore, Meter, Page } from '$lib/ui';

  const Honours = graphql(`
    query Honours($after: String) {
      viewer {
        character {
          codex(after: $after) {
            totalCount
            pageInfo {
              hasNextPage
              endCursor
            }
            nodes {
              id
              kind
              areaName
              earnedAt
            }
          }
        }
      }
    }
  `);
  const Completion = graphql(`
    query CodexCompletion {
      viewer {
        character {
          surveying
          cartography
          areaCompletion {
            percent
            surveyedHexes
            area {
              id
              name
              region
              hexCount
            }
          }
        }
      }
    }
  `);
  const honours = paged(Honours, (data) => data.viewer.character?.codex);
  const completion = query(Completion);
  const character = $derived(completion.data?.viewer.character);
  const areas = $derived(
    [...(character?.areaCompletion ?? [])].sort(
      (a, b) => b.percent - a.percent || a.area.name.localeCompare(b.area.name),
    ),
  );
</script>

<Page title="Codex" subtitle="The ground that you have seen with your own eyes. No bought chart counts here.">
  {#if session.character}
    <p class="cluster">
      <b>{session.character.name}</b>
      {#if character?.surveying}<span class="tag">Surveying: {label(character.surveying)}</span>{/if}
      {#if character?.cartography}<span class="tag">Cartography: {label(character.cartography)}</span>{/if}
      <span class="muted">To be given a chart, pass on your id: <code>{session.character.id}</code></span>
    </p>
  {/if}
  <h2>Honours</h2>
  <Async of={honours} empty="None yet. Survey the whole of an area to be named its Survey Master.">
    {#snippet children(entries)}
      <ul class="cards plain">
        {#each entries as { id, kind, areaName, earnedAt } (id)}
          <li class="card honour">
            <svg viewBox="-24 -24 48 48" aria-hidden="true">
              <path d="M22 0 11 19h-22L-22 0l11-19h22z" />
              <path class="star" d="M0-15 4-4 15 0 4 4 0 15-4 4-15 0-4-4z" />
            </svg>
            <div>
              <h3>{label(kind)} of {areaName}</h3>
              <p class="muted">Earned on {date(earnedAt)}</p>
            </div>
          </li>
        {/each}
      </ul>
      <LoadMore of={honours} />
    {/snippet}
  </Async>
  <h2>Areas</h2>
  <Async of={completion} isEmpty={() => !areas.length} empty="The atlas names no areas.">
    <ul class="areas plain">
      {#each areas as { area, percent, surveyedHexes } (area.id)}
        <li class={['card stack', { unseen: !surveyedHexes }]}>
          <div>
            <h3>{area.name}</h3>
            {#if area.region}<p class="muted">{area.region}</p>{/if}
          </div>
          <Meter label="{surveyedHexes} of {count(area.hexCount, 'hex', 'hexes')}" value={percent} unit="%" />
        </li>
      {/each}
    </ul>
  </Async>
</Page>

<style>
  code {
    user-select: all;
  }
  .honour {
    display: flex;
    align-items: center;
    gap: 0.9rem;
    outline: 1px solid var(--brass);
    outline-offset: -5px;
  }
  svg {
    flex: none;
    width: 3.4rem;
    fill: var(--brass);
    stroke: var(--warn);
  }
  .star {
    fill: var(--paper-light);
  }
  .areas {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(14rem, 100%), 1fr));
    gap: 0.75rem;
  }
  .areas li {
    display: grid;
  }
  .unseen {
    border-style: dashed;
    background: none;
    box-shadow: none;
  }
</style>
