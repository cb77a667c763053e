<script lang="ts">
  import { untrack } from 'svelte';
  import { keepDraft, mutate, query, session } from '$lib/api';
  import ChartPicker from '$lib/charts/ChartPicker.svelte';
  import { maySend } from '$lib/charts/permissions';
  import { contains, coordsOf, distance, hexKey, hexName, sameHex, within, type Hex } from '$lib/map/hexes';
  import { Button, coins, count, Dialog, Field, Form, iso, MAX_COINS, toast } from '$lib/ui';
  import ContractMap from './ContractMap.svelte';
  import { PostContract } from './mutations';
  import { OwnMapAndPosition } from './queries';

  interface Props {
    towns: readonly { name: string; hex: Hex }[];
    /** The town whose board is showing, if it is one town's. */
    shown?: Hex;
    onclose: () => void;
  }

  let { towns, shown, onclose }: Props = $props();
  const MINIMUMS = [
    ['minConfidence', 'Least confidence'],
    ['minFreshness', 'Least freshness'],
    ['minPrecision', 'Least precision'],
  ] as const;

  let terms = $state({
    title: '',
    reward: 25,
    detail: 'FULL' as 'FULL' | 'TERRAIN_ONLY',
    minConfidence: 0,
    minFreshness: 0,
    minPrecision: 0,
  });
  let chosen = $state.raw(untrack(() => shown));
  let days = $state(14);
  let radius = $state(0);
  /** The hexes picked under each town, so that none is posted from a part of the map that is out of sight. */
  let picks = $state.raw<Record<string, Hex[]>>({});
  let attached = $state<string[]>([]);
  const dropDraft = keepDraft(
    'contract',
    () => ({ terms, chosen, days, radius, picks }),
    (kept) => {
      ({ terms, days, radius, picks } = kept);
      chosen ??= kept.chosen;
    },
  );

  const own = query(OwnMapAndPosition, () => (session.can('MAP_READ') ? {} : null));
  const near = $derived(chosen ?? own.data?.viewer.character?.position ?? towns[0].hex);
  const nearest = $derived(towns.reduce((a, b) => (distance(b.hex, near) < distance(a.hex, near) ? b : a)));
  const town = $derived(coordsOf(nearest.hex));
  const hexes = $derived(picks[hexName(town)] ?? []);

  function paint(center: Hex) {
    const { columns, rows } = session.world;
    const world = { left: 0, top: 0, right: columns - 1, bottom: rows - 1 };
    const brushed = within(center, radius).filter((hex) => contains(world, hex));
    const keys = brushed.map(hexKey);
    const others = hexes.filter((hex) => !keys.includes(hexKey(hex)));
    const erases = hexes.some((hex) => sameHex(hex, center));
    picks = { ...picks, [hexName(town)]: erases ? others : [...others, ...brushed] };
    chosen = town;
  }

  async function post() {
    const deadline = iso(session.now + days * 86_400_000);
    const attachments = attached.length ? attached : undefined;
    await mutate(PostContract, { input: { ...terms, town, hexes, deadline, attachments } });
    toast(`It is posted, with ${coins(terms.reward)} in escrow.`);
    dropDraft();
    onclose();
  }
</script>

<Dialog title="Post a contract" wide {onclose}>
  <div class="fields">
    <Field label="Town">
      <select bind:value={() => towns.indexOf(nearest), (index) => (chosen = coordsOf(towns[index].hex))}>
        {#each towns as { name }, index (index)}<option value={index}>{name}</option>{/each}
      </select>
    </Field>
    <Field label="Each pick marks">
      <select bind:value={radius}>
        {#each [1, 7, 19, 37] as size, index (size)}<option value={index}>
            {count(size, 'hex', 'hexes')}
          </option>{/each}
      </select>
    </Field>
  </div>
  <ContractMap {hexes} focus={within(town, 4)} onpick={paint} />
  <p class="muted" role="status">
    {hexes.length
      ? `${count(hexes.length, 'hex', 'hexes')} of at most 400. Pick one again to take it out.`
      : 'Pick the hexes that you want charted, known to you or not.'}
  </p>
  <Form onsubmit={post}>
    <Field label="Title"><input bind:value={terms.title} required maxlength="120" /></Field>
    <div class="fields">
      <Field label="Reward in coins">
        <input type="number" min="1" max={MAX_COINS} required bind:value={terms.reward} />
      </Field>
      <Field label="Game days to deliver">
        <input type="number" min="1" max="36500" required bind:value={days} />
      </Field>
      <Field label="Detail">
        <select bind:value={terms.detail}>
          <option value="FULL">Full detail</option><option value="TERRAIN_ONLY">Terrain will do</option>
        </select>
      </Field>
      {#each MINIMUMS as [key, name] (key)}
        <Field label={name}><input type="number" min="0" max="100" required bind:value={terms[key]} /></Field>
      {/each}
    </div>
    {#if session.can('CHARTS_WRITE') && maySend()}
      <details>
        <summary>Attach charts{attached.length ? ` (${attached.length})` : ''}</summary>
        <ChartPicker
          legend="Whoever takes the contract may read these"
          bind:chosen={attached}
          many
          allowListed
        />
      </details>
    {/if}
    <Button type="submit" variant="primary" disabled={!hexes.length}>Post it</Button>
  </Form>
</Dialog>

<style>
  .fields {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(max(8rem, 30%), 1fr));
    gap: 0.75rem;
  }
  summary {
    cursor: pointer;
  }
</style>
