<script lang="ts">
  import { paged } from '$lib/api';
  import { Async, Field, iso, LoadMore, Time } from '$lib/ui';
  import { ArchiveContributions } from './queries';

  let { guildId }: { guildId: string } = $props();
  let first = $state('');
  let last = $state('');
  /** A day that is still being typed, such as one in the year 20, sets no bound. */
  const dayAfter = (day: string, days: number) =>
    day.length === 10 && day >= '1970' && day < '8999' ? iso(Date.parse(day) + days * 86_400_000) : null;
  const contributions = paged(
    ArchiveContributions,
    (data) => data.guild?.archive?.contributions,
    () => ({ id: guildId, since: dayAfter(first, 0), until: dayAfter(last, 1) }),
  );
</script>

<section class="card stack" aria-label="Contributions">
  <h2>Contributions</h2>
  <div class="cluster">
    <Field label="First day"><input type="date" bind:value={first} /></Field>
    <Field label="Last day"><input type="date" bind:value={last} /></Field>
  </div>
  <Async
    of={contributions}
    empty={first || last ? 'No one contributed in those days.' : 'No one has contributed yet.'}
  >
    {#snippet children(rows)}
      <table>
        <thead><tr><th>Who</th><th>Entries</th><th>Hexes</th><th>Taken</th></tr></thead>
        <tbody>
          {#each rows as row, place (place)}
            <tr>
              <th scope="row">
                {row.contributor?.name ?? 'Someone now gone'}<small class="muted">
                  <Time at={row.lastSubmittedAt} />
                </small>
              </th>
              <td>{row.entryCount}</td><td>{row.hexCount}</td><td><b>{row.hexesTaken}</b></td>
            </tr>
          {/each}
        </tbody>
      </table>
      <p class="muted">
        A hex is taken when it betters what the merged map had, and counts once for each spell of field work.
      </p>
      <LoadMore of={contributions} />
    {/snippet}
  </Async>
</section>

<style>
  th,
  td {
    padding-inline: 0.25rem;
  }
  tr > :not(:first-child) {
    text-align: right;
  }
  tbody th {
    overflow-wrap: anywhere;
  }
  small {
    display: block;
    font-weight: 400;
  }
</style>
