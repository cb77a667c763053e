<script lang="ts">
  import { graphql, paged } from '$lib/api';
  import { Async, dateTime, label, LoadMore } from '$lib/ui';

  const Ledger = graphql(`
    query Ledger($after: String) {
      viewer {
        character {
          ledger(after: $after) {
            totalCount
            pageInfo {
              hasNextPage
              endCursor
            }
            nodes {
              id
              reason
              amount
              incoming
              balance
              memo
              enteredAt
              counterparty {
                name
              }
            }
          }
        }
      }
    }
  `);
  const ledger = paged(Ledger, (data) => data.viewer.character?.ledger);
</script>

<h2>Your ledger</h2>
<Async of={ledger} empty="No coins have passed through your hands.">
  {#snippet children(lines)}
    <div class="card">
      <table aria-label="Your ledger">
        <thead><tr><th>Entry</th><th class="sum">Coins</th><th class="sum">Balance</th></tr></thead>
        <tbody>
          {#each lines as line (line.id)}
            <tr>
              <td class="entry">
                <b>{label(line.reason)}</b>
                {line.memo}
                <p class="muted">
                  {dateTime(line.enteredAt)}{line.counterparty ? `, with ${line.counterparty.name}` : ''}
                </p>
              </td>
              <td class={['sum', line.incoming ? 'in' : 'out']}>
                {line.incoming ? '+' : '−'}{line.amount.toLocaleString('en')}
              </td>
              <td class="sum">{line.balance.toLocaleString('en')}</td>
            </tr>
          {/each}
        </tbody>
      </table>
    </div>
    <LoadMore of={ledger} />
  {/snippet}
</Async>

<style>
  .entry {
    overflow-wrap: anywhere;
  }
  .sum {
    text-align: right;
  }
  .in {
    color: var(--good);
  }
  .out {
    color: var(--bad);
  }
</style>
