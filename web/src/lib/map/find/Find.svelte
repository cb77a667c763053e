<!-- @component A map's search box, with its filters and its nearest matches. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { asApiError, keepDraft, session } from '$lib/api';
  import { mayTravel } from '$lib/places/actions';
  import { Button, count, Field } from '$lib/ui';
  import EnumSelect from '$lib/ui/EnumSelect.svelte';
  import FieldPair from '$lib/ui/FieldPair.svelte';
  import { distance, hexName, type Hex } from '../hexes';
  import { tripLink } from '../links';
  import { find, SORTS, type Haystack, type Match, type Wanted } from './finding';

  interface Props {
    haystack: () => Haystack;
    /** Called with the hexes to mark, the nearest first. */
    onfound: (hexes: Hex[], show?: boolean) => void;
    onshow: (hex: Hex) => void;
  }

  let { haystack, onfound, onshow }: Props = $props();

  const NOTHING: Wanted = { text: '', sort: null, minYield: null, within: null, freshOnly: false };
  let wanted = $state({ ...NOTHING });
  const isFiltered = $derived(
    !!(wanted.sort || wanted.minYield || wanted.within !== null || wanted.freshOnly),
  );
  /** On a small map, the matches give way to the one that is shown. */
  let folded = $state(false);
  let found = $state.raw<{ matches: Match[]; near: Hex; problem?: string }>();
  let busy = $state(false);
  let latest = 0;

  keepDraft(
    `find ${untrack(() => haystack().mapId)}`,
    () => ({ wanted, found }),
    (kept) => {
      ({ wanted, found } = kept);
      onfound(found?.matches.map(({ hex }) => hex) ?? [], false);
    },
  );

  async function search(event?: Event) {
    event?.preventDefault();
    if (!wanted.text.trim()) return clear();
    const [turn, within] = [++latest, haystack()];
    [busy, folded] = [true, false];
    const result = await find({ ...wanted }, within).then(
      (matches) => ({ matches }),
      (error: unknown) => ({ matches: [], problem: asApiError(error).message }),
    );
    if (turn !== latest) return;
    [found, busy] = [{ ...result, near: within.near }, false];
    onfound(result.matches.map(({ hex }) => hex));
  }

  function clear(): void {
    latest++;
    [wanted, found, busy] = [{ ...NOTHING }, undefined, false];
    onfound([]);
  }
</script>

<form class="map-card" onsubmit={search} aria-busy={busy}>
  <input
    type="search"
    aria-label="Find"
    placeholder="Find iron, a name…"
    maxlength="120"
    onfocus={() => (folded = false)}
    bind:value={wanted.text}
    oninput={({ currentTarget }) => currentTarget.value || clear()}
  />
  <button type="submit" hidden>Search</button>
  {#if found}
    {const { matches, near, problem } = $derived(found)}
    <div class={['results', { folded }]}>
      <details onchange={({ currentTarget }) => currentTarget.closest('form')?.requestSubmit()}>
        <summary>Filters{isFiltered ? ' (on)' : ''}</summary>
        <FieldPair>
          <EnumSelect label="Only" none="Anything" of={SORTS} bind:value={wanted.sort} />
          <Field label="Within hexes">
            <input type="number" min="0" max="9999" bind:value={wanted.within} />
          </Field>
          {#if session.can('CONTENT_READ')}<EnumSelect
              label="Least yield"
              none="Any"
              of={['FAIR', 'RICH']}
              bind:value={wanted.minYield}
            />{/if}
        </FieldPair>
        <Field inline label="Leave out stale hexes">
          <input type="checkbox" bind:checked={wanted.freshOnly} />
        </Field>
      </details>
      <p role="status">
        {problem ??
          (matches.length ? `The nearest to ${hexName(near)}:` : 'This map knows of nothing like that.')}
      </p>
      <ol class="plain" aria-label="Matches">
        {#each matches as { hex, text, isStale, identity } (identity)}
          <li>
            <p>
              <b>{text}</b>{#if isStale}<span class="muted">, stale</span>{/if}
            </p>
            <Button small variant="quiet" onclick={() => ((folded = true), onshow(hex))}>
              {hexName(hex)}
            </Button>
            <span class="muted">{count(distance(hex, near), 'hex', 'hexes')}</span>
            {#if mayTravel()}<Button
                small
                variant="quiet"
                href={tripLink(hex)}
                aria-label="Plan a trip to {hexName(hex)}"
              >
                Plan a trip
              </Button>{/if}
          </li>
        {/each}
      </ol>
    </div>
  {/if}
</form>

<style>
  form {
    display: flex;
    flex-direction: column;
    width: 15.5rem;
    max-width: 100%;
    min-height: 0;
    outline: none;
    pointer-events: auto;
  }
  form > input {
    border: 0;
    background: none;
    font-size: 15px;
  }
  .results {
    display: grid;
    gap: 4px;
    padding: 4px 8px 8px;
    overflow: auto;
    overflow-wrap: anywhere;
    border-top: 1px solid #cdbb93;
  }
  summary {
    padding: 3px 0;
    cursor: pointer;
  }
  li {
    padding-top: 4px;
    border-top: 1px solid #e6d8b8;
  }
  @container map (max-width: 620px) {
    form {
      width: 12rem;
    }
    .results {
      max-height: 30cqh;
    }
    .folded {
      display: none;
    }
  }
</style>
