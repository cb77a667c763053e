<!-- @component One character's charts, as checkboxes. -->
<script lang="ts">
  import { paged } from '$lib/api';
  import { Async, LoadMore } from '$lib/ui';
  import { ChartsOf } from './operations';

  interface Props {
    holder: { id: string; name: string };
    /** The ids of the charts that are ticked. */
    chosen: string[];
    /** For a gift, any number of unlisted charts can be picked. For a theft, one chart, listed or not. */
    gift?: boolean;
  }

  let { holder, chosen = $bindable(), gift = false }: Props = $props();
  const held = paged(
    ChartsOf,
    (data) => data.admin.character?.charts,
    () => ({ id: holder.id }),
  );

  function toggle(id: string, on: boolean) {
    const others = gift ? chosen.filter((each) => each !== id) : [];
    chosen = on ? [...others, id] : others;
  }
</script>

<fieldset>
  <legend>{holder.name}'s charts</legend>
  <Async of={held} empty="They hold none.">
    {#snippet children(charts)}
      <div class="choices">
        {#each charts as { id, title, generation, listing, alterations } (id)}
          <label>
            <input
              type="checkbox"
              checked={chosen.includes(id)}
              disabled={gift && !!listing}
              onchange={(event) => toggle(id, event.currentTarget.checked)}
            />
            <span>
              {title}
              <small class="muted">
                {[
                  generation ? `generation ${generation}` : 'original',
                  listing && 'on sale',
                  alterations?.length && 'forged',
                ]
                  .filter(Boolean)
                  .join(', ')}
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
    max-height: 11rem;
    overflow: auto;
  }
  label {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    padding: 0.2rem 0;
    overflow-wrap: anywhere;
  }
</style>
