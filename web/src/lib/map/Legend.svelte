<!-- @component The map's legend. Its swatches are drawn by the same code as the map's hexes. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { label } from '$lib/ui/format';
  import { declared } from '$lib/world/declared/declared.svelte';
  import { hexKey, type Hex } from './hexes';
  import { drawBlock } from './render/draw-block';
  import { ICONS, type IconName } from './render/icons';
  import { INK, INKS, inksOf, type Group } from './render/inks';
  import { TERRAIN_FAMILIES } from './terrains';
  import type { MapTile } from './types';

  /** Switches for what the map shows. */
  let { children }: { children: Snippet } = $props();

  const ORIGIN = { q: 0, r: 0 };
  const styles = $derived((Object.keys(INKS) as Group[]).flatMap((group) => inksOf(group, declared.colours)));
  type Sample = [name: string, tile: Partial<MapTile> | null];

  const sections: Record<string, Sample[]> = $derived({
    Land: [
      ...TERRAIN_FAMILIES.map((terrain): Sample => [label(terrain), { terrain }]),
      ...['desert', 'tundra']
        .filter((kind) => !declared.terrain(kind))
        .map((kind): Sample => [label(kind), { terrainKind: kind }]),
      ...declared.terrains.map(({ name, family }): Sample => [
        label(name),
        { terrain: family, terrainKind: name },
      ]),
      ['Road', { movementClass: 'ROAD' }],
      ['Trail', { movementClass: 'TRAIL' }],
    ],
    Knowledge: [
      ['Unknown', null],
      ['Rumored', { state: 'RUMORED', terrain: null, biomeHint: 'WOODED' }],
      ['Traversed', { state: 'TRAVERSED', terrain: 'FOREST' }],
      ['Surveyed', { terrain: 'FOREST' }],
      ['Stale', { state: 'STALE' }],
      ['Uncertain', { quality: { confidence: 0, freshness: 100 } }],
      ['Disputed', { disputed: true }],
      ['Resource', { resources: [{ kind: '' }] }],
      ['Creatures', { creatures: [{ kind: '' }] }],
      ['Hazard', { hazardLevel: 'MODERATE' }],
      ['Warning', { warnings: [{ id: '', kind: '' }] }],
    ],
  });
  const PLACES: IconName[] = [
    'town',
    'ruin',
    'dungeon',
    'den',
    'ore_seam',
    'spring',
    'camp',
    'altar',
    'cart',
    'lead',
    'marker',
    'pin',
    'note',
    'position',
  ];

  function swatch(sample: Sample[1]) {
    const tile = { ...ORIGIN, state: 'SURVEYED', terrain: 'PLAINS', ...sample } as MapTile;
    const runsOn = tile.terrain === 'RIVER' || tile.movementClass;
    const hexes: Hex[] = runsOn ? [ORIGIN, { q: 1, r: -1 }, { q: -1, r: 1 }] : [ORIGIN];
    const known = new Set(sample ? hexes.map(hexKey) : []);
    const { paths } = drawBlock([ORIGIN], (hex) => (known.has(hexKey(hex)) ? tile : undefined), {
      detail: 'fine',

      grid: !sample,
      heat: false,
      wild: true,
      uncertainBelow: 1,
      colours: declared.colours,
    });
    return styles.flatMap(([ink, style]) => (paths.has(ink) ? [{ ink, style, d: paths.get(ink) }] : []));
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<section class="map-card" aria-label="Legend" tabindex="0">
  <div class="cluster">{@render children()}</div>
  {#each Object.entries(sections) as [title, samples] (title)}
    <h3>{title}</h3>
    <ul>
      {#each samples as [name, sample], index (index)}
        <li>
          <svg viewBox="-21 -20 42 40" aria-hidden="true">
            {#each swatch(sample) as { ink, style, d } (ink)}<path {style} {d} />{/each}
          </svg>
          {name}
        </li>
      {/each}
    </ul>
  {/each}
  <h3>Places</h3>
  <ul>
    {#each PLACES as name (name)}
      <li>
        <svg
          viewBox="-16 {['marker', 'pin', 'position'].includes(name) ? -27 : -18} 32 32"
          stroke={INK}
          stroke-width="0.9"
          aria-hidden="true"
        >
          {#each ICONS[name] as [d, fill] (d)}<path {d} {fill} />{/each}
        </svg>
        {name === 'position' ? 'You' : name === 'pin' ? 'Guild pin' : label(name)}
      </li>
    {/each}
  </ul>
</section>

<style>
  section {
    position: absolute;
    z-index: 2;
    bottom: 62px;
    left: 12px;
    width: 262px;
    max-height: calc(100% - 140px);
    padding: 4px 10px 8px;
    overflow: auto;
  }
  div {
    gap: 6px 12px;
    padding: 4px 0;
    border-bottom: 1px solid #cdbb93;
  }
  h3 {
    margin: 6px 0 3px;
    font: 700 14px var(--serif);
    font-variant: small-caps;
    letter-spacing: 0.08em;
    text-align: center;
  }
  ul {
    display: grid;
    grid-template-columns: repeat(4, minmax(0, 1fr));
    gap: 3px 0;
    margin: 0;
    padding: 0;
    list-style: none;
  }
  li {
    display: grid;
    justify-items: center;
    font-size: 11px;
    line-height: 1.2;
    align-content: start;
    text-align: center;
    overflow-wrap: anywhere;
  }
  svg {
    width: 34px;
    height: 32px;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
</style>
