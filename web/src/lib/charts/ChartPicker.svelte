<script lang="ts">
  import { paged, session } from '$lib/api';
  import { Async, count, dateTime, LoadMore } from '$lib/ui';
  import { HeldCharts } from './queries';

  interface Props {
    legend: string;
    /** The ids of the charts that are ticked. */
    chosen: string[];
    many?: boolean;
    /** Whether a chart that is on sale can be picked. */
    allowListed?: boolean;
  }

  let { legend, chosen = $bindable(), many = false, allowListed = false }: Props = $props();
  const name = $props.id();
  const held = paged(
    HeldCharts,
    (data) => data.viewer.character?.charts,
    () => ({ trade: session.can('TRADE') }),
  );

  function toggle(id: string, on: boolean) {
    const others = many ? chosen.filter((each) => each !== id) : [];
    chosen = on ? [...others, id] : others;
  }
</script>

<fieldset>
  <legend>{legend}</legend>
  <Async of={held} empty="You hold no charts.">
    {#snippet children(charts)}
      <div class="choices">
        {#each charts as { id, title, generation, madeAt, hexCount, quality, listing } (id)}
          <label>
            <input
              type={many ? 'checkbox' : 'radio'}
              {name}
              checked={chosen.includes(id)}
              disabled={!!listing && !allowListed}
              onchange={(event) => toggle(id, event.currentTarget.checked)}
            />
            <span>
              {title} <span class="tag">{generation ? `Copy, generation ${generation}` : 'Original'}</span>
              <small class="muted">
                {listing ? 'On sale. ' : ''}{count(hexCount, 'hex', 'hexes')}, confidence {quality.confidence},
                freshness {quality.freshness}, precision {quality.precision}. Made {dateTime(madeAt)}.
              </small>
            </span>
          </label>
        {/each}
        <LoadMore of={held} />
      </div>
    {/snippet}
  </Async>
</fieldset>

<style>
  .choices {
    max-height: 14rem;
    overflow: auto;
  }
  label {
    display: flex;
    align-items: center;
    gap: 0.6rem;
    padding: 0.3rem;
    border-bottom: 1px solid var(--paper-dark);
    overflow-wrap: anywhere;
  }
  small {
    display: block;
  }
</style>
