<script lang="ts">
  import { mutate, paged, request, session, type VariablesOf } from '$lib/api';
  import { chartLink } from '$lib/charts/queries';
  import type { Hex } from '$lib/map/types';
  import { withdrawEntry } from '$lib/master/moderation/acts';
  import { Async, Button, confirm, count, label, LoadMore, QualityMeter, Time, toast } from '$lib/ui';
  import { CopyEntry, CurateEntry } from './mutations';
  import { may } from './permissions';
  import { ArchiveEntries, EntryHexes, type Guild } from './queries';

  let { guild, onshow }: { guild: Guild; onshow: (hexes: readonly Hex[]) => void } = $props();

  let status = $state<VariablesOf<typeof ArchiveEntries>['status']>(null);
  const entries = paged(
    ArchiveEntries,
    (data) => data.guild?.archive?.entries,
    () => ({ id: guild.id, status }),
  );

  async function show(id: string) {
    onshow((await request(EntryHexes, { id })).chart?.hexes ?? []);
  }

  async function curate(entryId: string, title: string, merge: boolean) {
    const message = 'It stays in the archive, and can never be merged.';
    if (!merge && !(await confirm({ title: `Decline ${title}?`, message, action: 'Decline', danger: true })))
      return;
    await mutate(CurateEntry, { input: { entryId, merge } });
    toast(`${title} is ${merge ? 'merged' : 'declined'}.`);
  }

  async function copy(entryId: string, title: string) {
    await mutate(CopyEntry, { input: { entryId } });
    toast(`A copy of ${title} is among your charts.`);
  }
</script>

<section class="card stack">
  <header class="cluster spread">
    <h2>Entries</h2>
    <select bind:value={status} aria-label="Entries to list">
      <option value={null}>All</option>
      {#each ['PENDING', 'MERGED', 'DECLINED', 'WITHDRAWN'] as each (each)}<option value={each}>
          {label(each)}
        </option>{/each}
    </select>
  </header>
  <Async
    of={entries}
    empty={status ? `No entry is ${status.toLowerCase()}.` : 'No chart has been submitted yet.'}
  >
    {#snippet children(nodes)}
      <ul class="plain">
        {#each nodes as { id, chart, ...entry } (id)}
          {const withdrawn = $derived(entry.status === 'WITHDRAWN')}
          <li class="cluster">
            <div class="about">
              <h3>
                {chart.title} <span class={['tag', entry.status.toLowerCase()]}>{label(entry.status)}</span>
              </h3>
              <p class="muted">
                {label(chart.kind)}{withdrawn ? '' : ` of ${count(chart.hexCount, 'hex', 'hexes')}`}, from
                generation {entry.sourceGeneration}.
                {entry.contributor?.name ?? 'Someone now gone'}, <Time at={entry.submittedAt} />.
              </p>
            </div>
            <div class="quality">
              {#if withdrawn}<p class="muted">
                  The game master withdrew it. It has no hexes.
                </p>{:else}<QualityMeter quality={chart.quality} />{/if}
            </div>
            <div class="cluster actions">
              {#if !withdrawn && session.can('CHARTS_READ')}
                <Button small aria-label="Show {chart.title}" onclick={() => show(chart.id)}>Show</Button>
                <Button small href={chartLink(chart.id)} aria-label="Open {chart.title}">Open</Button>
              {/if}
              {#if !withdrawn && may(guild, 'COPY_OUT')}
                <Button small aria-label="Copy out {chart.title}" onclick={() => copy(id, chart.title)}>
                  Copy out
                </Button>
              {/if}
              {#if !withdrawn && session.isMaster}<Button
                  small
                  variant="danger"
                  aria-label="Withdraw {chart.title}"
                  onclick={() => withdrawEntry(id, chart.title)}
                >
                  Withdraw
                </Button>{/if}
              {#if entry.status === 'PENDING' && may(guild, 'CURATE')}
                <Button
                  small
                  variant="primary"
                  aria-label="Merge {chart.title}"
                  onclick={() => curate(id, chart.title, true)}
                >
                  Merge
                </Button>
                <Button
                  small
                  variant="danger"
                  aria-label="Decline {chart.title}"
                  onclick={() => curate(id, chart.title, false)}
                >
                  Decline
                </Button>
              {/if}
            </div>
          </li>
        {/each}
      </ul>
      <LoadMore of={entries} />
    {/snippet}
  </Async>
</section>

<style>
  li {
    gap: 0.5rem 1.25rem;
    padding: 0.7rem 0;
    border-top: 1px solid var(--paper-dark);
  }
  .about {
    flex: 1 1 15rem;
    min-width: 0;
  }
  .quality {
    flex: 0 1 19rem;
  }
  .actions {
    flex: 0 0 9.5rem;
  }
  .tag {
    font: 0.75rem var(--sans);
    vertical-align: 0.1em;
  }
  .pending {
    border-color: var(--warn);
    color: var(--warn);
  }
  .merged {
    color: var(--good);
  }
  .declined,
  .withdrawn {
    color: var(--bad);
  }
  @media (width < 40rem) {
    .actions,
    .quality {
      flex-basis: 100%;
    }
  }
</style>
