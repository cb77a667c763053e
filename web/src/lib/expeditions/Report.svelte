<script lang="ts">
  import { link } from '$lib/api';
  import { hexName, sameHex } from '$lib/map/hexes';
  import type { Hex } from '$lib/map/types';
  import { Button, count, duration, label } from '$lib/ui';
  import { findings } from './report';
  import type { EndedExpedition } from './types';

  interface Props {
    expedition: EndedExpedition;
    oninspect: (hex: Hex) => void;
    /** Absent where the token cannot make charts. */
    onchart?: (hexes: Hex[]) => void;
    onclose: () => void;
  }

  let { expedition, oninspect, onchart, onclose }: Props = $props();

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
  // A report lists only the hexes whose state changed, and a verified hex may have been EXPLORED before.
  const explored = $derived.by(() => {
    const { kind, status, endedOn } = expedition;
    if (kind !== 'SITE_VERIFICATION' || status !== 'COMPLETED' || !endedOn) return at('EXPLORED');
    return [endedOn, ...at('EXPLORED').filter((hex) => !sameHex(hex, endedOn))];
  });
  const fresh = $derived(gains.filter((gain) => gain.before === 'UNKNOWN').length);
  const minutes = $derived(
    (Date.parse(expedition.endedAt ?? expedition.startedAt) - Date.parse(expedition.startedAt)) / 60_000,
  );
</script>

<section class="stack" aria-label="Expedition report">
  <h2>{label(expedition.kind)} report</h2>
  <p>
    {OUTCOMES[expedition.status]} after {duration(minutes)}. {#if expedition.endedOn || gains.length}The fog
      lifted from {count(fresh, 'hex', 'hexes')}.{:else}You could not tell where it left you, so nothing went
      on your map.{/if}
  </p>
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
          <li><Button small variant="quiet" onclick={() => oninspect(hex)}>{hexName(hex)}</Button> {text}</li>
        {/each}
      </ul>
    </div>
  {/each}
</section>
