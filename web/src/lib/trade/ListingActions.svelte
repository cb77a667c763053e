<script lang="ts">
  import { mutate, session } from '$lib/api';
  import { nameOf } from '$lib/charts/queries';
  import { Button, coins, confirm, date, toast } from '$lib/ui';
  import { BuyChart, DelistChart } from './mutations';

  interface Props {
    listing: {
      id: string;
      title: string;
      price: number;
      listedAt: string;
      seller: { id: string; name: string } | null;
    };
  }

  let { listing }: Props = $props();
  const title = $derived(listing.title);
  const own = $derived(!!session.character && listing.seller?.id === session.character.id);

  async function buy() {
    const { id, price, listedAt } = listing;
    const bought = title;
    const message = `It costs ${coins(price)}. The quality on its cover is that of ${date(listedAt)}, when it was listed.`;
    if (!(await confirm({ title: `Buy ${bought}?`, message, action: 'Buy it' }))) return;
    await mutate(BuyChart, { input: { listingId: id } });
    toast(`${bought} is yours.`);
  }

  async function delist() {
    await mutate(DelistChart, { input: { listingId: listing.id } });
    toast('It is off the market.');
  }
</script>

<div>
  <b>{coins(listing.price)}</b>
  <p class="muted">From {own ? 'you' : nameOf(listing.seller)}, {date(listing.listedAt)}</p>
</div>
{#if own}
  <Button aria-label="Delist {title}" onclick={delist}>Delist</Button>
{:else if session.character}
  <Button variant="primary" aria-label="Buy {title}" onclick={buy}>Buy</Button>
{/if}

<style>
  b {
    font: 600 1.25rem var(--serif);
  }
</style>
