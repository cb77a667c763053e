<!-- @component What other players have told the character. -->
<script lang="ts">
  import { mutate, paged, session } from '$lib/api';
  import { hexKey, hexName, type Hex } from '$lib/map/hexes';
  import { Async, Button, confirm, count, LoadMore, Time, toast } from '$lib/ui';
  import { DismissRumor, HeardRumors } from './operations';

  let { oninspect }: { oninspect: (hex: Hex) => void } = $props();

  const rumors = paged(HeardRumors, (data) => data.viewer.character?.rumors);

  async function dismissAll({ id, name }: { id: string; name: string }) {
    const message = 'Whatever rests on their word alone leaves your map.';
    if (!(await confirm({ title: `Dismiss every rumor from ${name}?`, message, action: 'Dismiss them' })))
      return;
    const { dismissed } = (await mutate(DismissRumor, { input: { tellerId: id } })).dismissRumor;
    toast(`${count(dismissed ?? 0, 'rumor')} dismissed.`);
  }
</script>

{#snippet place(hex: Hex)}
  <Button small variant="quiet" onclick={() => oninspect(hex)}>{hexName(hex)}</Button>
{/snippet}

<h2>Rumors</h2>
<Async of={rumors} empty="No player has told you anything.">
  {#snippet children(all)}
    <p class="muted">Dismissing one takes it and its leads off your map, but for what you know otherwise.</p>
    <ul class="plain stack" aria-label="Rumors">
      {#each all as { id, hex, teller, toldAt, leads } (id)}
        <li>
          <p><b>{teller?.name ?? 'Someone now gone'}</b> told of {@render place(hex)}</p>
          {#if leads.length}
            <p>
              Leads: {#each leads as lead (hexKey(lead))}{@render place(lead)}{/each}
            </p>
          {/if}
          <div class="cluster">
            {#if session.can('MAP_WRITE')}
              <Button
                small
                aria-label="Dismiss the rumor of {hexName(hex)}"
                onclick={() => mutate(DismissRumor, { input: { rumorId: id } })}
              >
                Dismiss
              </Button>
              {#if teller}
                <Button small aria-label="Dismiss all from {teller.name}" onclick={() => dismissAll(teller)}>
                  Dismiss all theirs
                </Button>
              {/if}
            {/if}
            <small class="muted"><Time at={toldAt} /></small>
          </div>
        </li>
      {/each}
    </ul>
    <LoadMore of={rumors} />
  {/snippet}
</Async>

<style>
  li {
    padding-top: 0.5rem;
    border-top: 1px solid var(--paper-dark);
    overflow-wrap: anywhere;
  }
</style>
