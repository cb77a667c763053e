<!-- @component What players have put before others, and the means to take it down. -->
<script lang="ts">
  import { keepDraft, link, paged, poll, query } from '$lib/api';
  import { nameOf } from '$lib/charts/queries';
  import { TownBoard } from '$lib/trade/queries';
  import { Async, Button, Field, LoadMore } from '$lib/ui';
  import { abandonExpedition, cancelContract, disbandGuild, removeText, strikeName } from './acts';
  import { EveryGuild, EveryListing, StuckExpeditions } from './operations';

  let text = $state('');
  keepDraft(
    'moderation',
    () => text,
    (kept) => (text = kept),
  );
  const guilds = paged(EveryGuild, (data) => data.admin.guilds);
  const listings = paged(EveryListing, (data) => data.market);
  const contracts = paged(TownBoard, (data) => data.townBoard);
  const stuck = query(StuckExpeditions);
  [guilds, listings, contracts, stuck].forEach(poll);
</script>

{#snippet action(name: string, what: string, onclick: () => unknown)}
  <Button small variant="danger" aria-label="{name}: {what}" {onclick}>{name}</Button>
{/snippet}

<div class="cards">
  <section class="card stack" aria-label="Text">
    <h2>Text</h2>
    <Field label="The whole text" hint="Exactly as it was written: a title, a note, a name.">
      <input bind:value={text} />
    </Field>
    <div class="cluster">
      <Button variant="danger" disabled={!text} onclick={() => removeText(`“${text}” everywhere`, { text })}>
        Remove it everywhere
      </Button>
      <Button variant="danger" disabled={!text} onclick={() => strikeName(text)}>Strike it as a name</Button>
    </div>
    <p class="muted">To rename, shut out or delete a character, use Players.</p>
    {#each stuck.data?.admin.stuckExpeditions ?? [] as { id, leader } (id)}
      <p>
        The expedition of {nameOf(leader)} cannot be settled. {@render action('Recall', nameOf(leader), () =>
          abandonExpedition(id, nameOf(leader)),
        )}
      </p>
    {/each}
  </section>
  <section class="card stack" aria-label="Guilds">
    <h2>Guilds</h2>
    <Async of={guilds} empty="There are none.">
      {#each guilds.data ?? [] as { id, name } (id)}
        <div class="cluster">
          <a href={link(`/guilds/${id}`)}>{name}</a>
          {@render action('Remove its name', name, () => removeText(`the name ${name}`, { id }))}
          {@render action('Disband', name, () => disbandGuild(id, name))}
        </div>
      {/each}
      <LoadMore of={guilds} />
      <p class="muted">Open a guild to withdraw an entry from its archive.</p>
    </Async>
  </section>
  <section class="card stack" aria-label="Open contracts">
    <h2>Open contracts</h2>
    <Async of={contracts} empty="There are none.">
      {#each contracts.data ?? [] as { id, title, poster } (id)}
        <div class="cluster">
          <p>{title} <span class="muted">by {nameOf(poster)}</span></p>
          {@render action('Remove its title', title, () => removeText(`the title ${title}`, { id }))}
          {@render action('Take down', title, () => cancelContract(id, title))}
        </div>
      {/each}
      <LoadMore of={contracts} />
    </Async>
  </section>
  <section class="card stack" aria-label="On sale">
    <h2>On sale</h2>
    <Async of={listings} empty="There is nothing.">
      {#each listings.data ?? [] as { id, title, seller } (id)}
        <div class="cluster">
          <p>{title} <span class="muted">by {nameOf(seller)}</span></p>
          {@render action('Remove its title', title, () => removeText(`the title ${title}`, { id }))}
        </div>
      {/each}
      <LoadMore of={listings} />
    </Async>
  </section>
</div>

<style>
  .cards {
    align-items: start;
    overflow-wrap: anywhere;
  }
  .cluster > :is(p, a) {
    flex-basis: 100%;
  }
</style>
