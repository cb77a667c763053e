<script lang="ts">
  import { untrack, type Snippet } from 'svelte';
  import { query, session } from '$lib/api';
  import { label } from '$lib/ui/format';
  import type { CustomField } from '$lib/world/declared/declared.svelte';
  import { customFacts, inspectedTileWith } from '$lib/world/declared/inspecting';
  import { factsOf, headline, LEAD_TEXT, nextStep } from './facts';
  import { hexName, rowOf, sameHex, type Hex } from './hexes';
  import type { MapTile } from './types';

  interface Props {
    mapId: string;
    hex: Hex;
    /** The tile that the map shows. When it changes, the details are refetched. */
    drawn?: MapTile;
    /** The declared fields to show. They are read once, so key the inspector by them. */
    fields: CustomField[];
    notes: string[];
    lead: boolean;
    onclose: () => void;
    /** The action buttons. */
    children: Snippet;
    more: Snippet;
  }

  let { mapId, hex, drawn, fields, notes, lead, onclose, children, more }: Props = $props();

  const content = $derived(session.can('CONTENT_READ'));
  const details = query(inspectedTileWith(untrack(() => fields)), () => ({
    id: mapId,
    q: hex.q,
    r: hex.r,
    content,
  }));
  const tile = $derived(details.data?.mapView?.tile);
  const brief = $derived(tile ?? drawn);
  const advice = $derived(tile && nextStep(tile, content, session.world.expeditionsEnabled));

  let read: { hex: Hex; drawn?: MapTile } | undefined;
  $effect(() => {
    if (sameHex(read?.hex, hex) && read?.drawn !== drawn) void untrack(details.refetch);
    read = { hex, drawn };
  });
</script>

<section class="map-card" aria-label="Hex inspector">
  <header aria-live="polite">
    <h3>{brief?.site?.name ?? (brief ? headline(brief) : 'Unknown ground')}</h3>
    <p>
      <b>{label(brief?.state ?? 'UNKNOWN')}{brief?.disputed ? ', disputed' : ''}</b>
      · {[brief?.site?.name && headline(brief), tile?.area?.name, hexName(hex).replace(' ', '\xa0')]
        .filter(Boolean)
        .join(' · ')}
      <!-- As an exported spreadsheet has it. -->
      {#if session.isMaster}· column&nbsp;{hex.q}, row&nbsp;{rowOf(hex)}{/if}
    </p>
  </header>
  <button type="button" class="map-button" aria-label="Close the inspector" onclick={onclose}>×</button>
  {#if lead}<blockquote class="lead">{LEAD_TEXT}</blockquote>{/if}
  {#each notes as note, index (index)}<blockquote>{note}</blockquote>{/each}
  <div class="actions">{@render children()}</div>
  <div class="more">{@render more()}</div>
  {#if tile}
    <dl>
      <!-- A declared field may have the same name as one of ours, so the name is no key. -->
      {#each factsOf(tile, customFacts(fields, tile), session.world.roaming) as { name, value, about }, index (index)}
        <dt class={{ described: about }}>{name}</dt>
        <dd class={{ unknown: !value }}>{value ?? 'Not known'}</dd>
        {#if about}<dd class="about">{about}</dd>{/if}
      {/each}
    </dl>
    {#if advice}<p class="advice">{advice}</p>{/if}
  {:else if details.error}
    <p role="alert">
      {details.error.message}
      <button type="button" class="map-button" onclick={details.refetch}>Try again</button>
    </p>
  {:else if details.loading}
    <p class="unknown">Reading the map…</p>
  {/if}
</section>

<style>
  section {
    position: absolute;
    z-index: 1;
    top: 12px;
    right: 12px;
    width: 280px;
    max-height: calc(100% - 76px);
    padding: 12px 14px;
    overflow: auto;
    overflow-wrap: anywhere;
  }
  section > button {
    position: absolute;
    top: 6px;
    right: 6px;
    border: 0;
    background: none;
    font-size: 20px;
  }
  h3 {
    margin: 0 28px 0 0;
    font: 700 19px/1.2 var(--serif);
  }
  p {
    margin: 2px 0 0;
  }
  dl {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: 3px 12px;
    margin: 10px 0 0;
    padding-top: 8px;
    border-top: 1px solid #cdbb93;
  }
  dt {
    color: #6b5a3e;
    white-space: nowrap;
  }
  .described {
    width: max-content;
    max-width: 8em;
    white-space: normal;
  }
  dd {
    margin: 0;
  }
  .about {
    grid-column: 1 / -1;
    margin: -3px 0 2px;
    font-size: 11px;
    color: #75664a;
  }
  .unknown {
    font-style: italic;
    color: #75664a;
  }
  .advice {
    margin-top: 10px;
    font: italic 14px/1.3 var(--serif);
  }
  blockquote {
    margin: 8px 0 0;
    padding-left: 8px;
    border-left: 3px solid #2f6490;
    white-space: pre-wrap;
  }
  .lead {
    border-color: #c9971c;
  }
  .actions {
    display: flex;
    flex-wrap: wrap;
    gap: 6px;
  }
  .more {
    display: grid;
    justify-items: start;
    gap: 6px;
  }
  :is(.actions, .more):has(:global(*)) {
    margin-top: 10px;
  }
  @container map (max-width: 620px) {
    section {
      inset: auto 6px 56px;
      width: auto;
      max-height: 40%;
    }
  }
</style>
