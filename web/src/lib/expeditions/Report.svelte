<script lang="ts">
  import { link, query } from '$lib/api';
  import { headline } from '$lib/map/facts';
  import { coordsOf, hexKey, hexName } from '$lib/map/hexes';
  import type { Hex } from '$lib/map/types';
  import { Button, count, duration, label } from '$lib/ui';
  import { OwnGround } from './operations';
  import { blocker, contents, findings } from './report';
  import type { EndedExpedition } from './types';

  interface Props {
    expedition: EndedExpedition;
    oninspect: (hex: Hex) => void;
    /** Absent where the token cannot make charts. */
    onchart?: (hexes: Hex[]) => void;
    onclose: () => void;
  }

  let { expedition, oninspect, onchart, onclose }: Props = $props();

  const MAX_LISTED = 4;
  const OUTCOMES = {
    UNDERWAY: 'Still underway',
    COMPLETED: 'Completed',
    BLOCKED: 'Blocked by impassable ground',
    // A follower who left the party gets this status too.
    RECALLED: 'Cut short',
    STRAYED: 'Strayed onto familiar ground',
  };
  const gains = $derived(expedition.report?.hexes ?? []);
  const at = (state: string) => gains.filter((gain) => gain.after === state).map((gain) => gain.hex);
  const refreshed = $derived(expedition.report?.refreshed ?? []);
  // The target comes first, since a site's chart starts from it.
  const explored = $derived.by(() => {
    const { kind, status, endedOn } = expedition;
    const target = kind === 'SITE_VERIFICATION' && status === 'COMPLETED' && endedOn ? [endedOn] : [];
    return [
      ...new Map([...target, ...at('EXPLORED'), ...refreshed].map((hex) => [hexKey(hex), hex])).values(),
    ];
  });
  const barrier = $derived(blocker(expedition));
  const ground = query(OwnGround, () => (barrier ? coordsOf(barrier) : null));
  const fresh = $derived(gains.filter((gain) => gain.before === 'UNKNOWN').length);
  const minutes = $derived(
    (Date.parse(expedition.endedAt ?? expedition.startedAt) - Date.parse(expedition.startedAt)) / 60_000,
  );
</script>

{#snippet place(hex: Hex)}<Button small variant="quiet" onclick={() => oninspect(hex)}>
    {hexName(hex)}
  </Button>{/snippet}
{#snippet places(hexes: Hex[])}
  {#each hexes.slice(0, MAX_LISTED) as hex (hexKey(hex))}{@render place(hex)}{/each}
  {#if hexes.length > MAX_LISTED}and {hexes.length - MAX_LISTED} more{/if}
{/snippet}

<section class="stack" aria-label="Expedition report">
  <h2>{label(expedition.kind)} report</h2>
  <p>
    {OUTCOMES[expedition.status]} after {duration(minutes)}. {#if expedition.endedOn || gains.length}The fog
      lifted from {count(fresh, 'hex', 'hexes')}.{:else}You could not tell where it left you, so nothing went
      on your map.{/if}
  </p>
  {#if expedition.endedOn}
    <p>
      The party stopped at {@render place(expedition.endedOn)}
      {#if barrier}
        {const tile = $derived(ground.data?.map?.tile)}
        and could not enter the {tile?.terrain ? headline(tile).toLowerCase() : 'ground'} at {@render place(
          barrier,
        )}
      {/if}
    </p>
  {/if}
  <p class="cluster">
    {#each ['EXPLORED', 'SURVEYED', 'TRAVERSED', 'RUMORED'].filter((state) => at(state).length) as state (state)}
      <span class="tag">{at(state).length} {state.toLowerCase()}</span>
    {/each}
  </p>
  <div class="cluster">
    {#if onchart && explored.length}
      <Button variant="primary" onclick={() => onchart(explored)}>Chart what was explored</Button>
    {/if}
    <Button onclick={onclose}>Close the report</Button>
  </div>
  {#if expedition.chart}
    <p>
      Shared with the party: <a href={link(`/charts?id=${encodeURIComponent(expedition.chart.id)}`)}>
        {expedition.chart.title}
      </a>
    </p>
  {/if}
  {#each Object.entries(findings(expedition)).filter(([, finds]) => finds.length) as [heading, finds] (heading)}
    <div>
      <h3>{heading}</h3>
      <ul class="plain">
        {#each finds as { hex, text }, index (index)}
          <li>{@render place(hex)} {text}</li>
        {/each}
      </ul>
    </div>
  {/each}
  {#if expedition.report?.contents.length}
    <div>
      <h3>Found</h3>
      <ul class="plain">
        {#each contents(expedition) as [kind, hexes] (kind)}<li>{kind} {@render places(hexes)}</li>{/each}
      </ul>
    </div>
  {/if}
  {#if refreshed.length}
    <div>
      <h3>Made fresh</h3>
      <p>{count(refreshed.length, 'hex', 'hexes')}: {@render places(refreshed)}</p>
    </div>
  {/if}
</section>
