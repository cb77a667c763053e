/** The palette, and the inks. An ink is a named SVG style. Each group paints its inks in the order listed. */

export const PAPER = '#eee2c6';
export const INK = '#3d3023';
export const RED = '#a8321f';

export const TERRAIN_COLOURS = {
  PLAINS: '#cdd08a',
  RIVER: '#bfcb86',
  FOREST: '#92b070',
  MARSH: '#9db89a',
  HILLS: '#d3b97f',
  MOUNTAIN: '#bdaf96',
  desert: '#ebcf8c',
  badlands: '#d6a072',
  tundra: '#cdd2b6',
  taiga: '#8dab8e',
  jungle: '#6fa56d',
  glacier: '#e3eced',
  LAKE: '#99c6cb',
  OCEAN: '#84b3bf',
} as const;
export type TerrainStyle = keyof typeof TERRAIN_COLOURS;

/** The colour of a terrain that has declared none: that of our style of the same name, or else its family's. */
export const terrainColour = (name: string, family: TerrainStyle = 'PLAINS') =>
  TERRAIN_COLOURS[Object.hasOwn(TERRAIN_COLOURS, name) ? (name as TerrainStyle) : family];

/** Black or white, whichever has more contrast with a `#rrggbb` colour. */
export function textOn(colour: string): string {
  const [r, g, b] = [1, 3, 5].map((at) => (parseInt(colour.slice(at, at + 2), 16) / 255) ** 2.2);
  return 0.2126 * r + 0.7152 * g + 0.0722 * b > 0.18 ? '#000' : '#fff';
}

export const RUMOR_COLOURS = {
  OPEN: '#dfdcab',
  WOODED: '#c3cfa6',
  WET: '#c2d5c4',
  RUGGED: '#d7c4a7',
  WATER: '#bbd2d3',
} as const;

/**
 * The freshness bands, oldest first. Darker is older, so that they can be told apart without colour vision.
 */
export const HEAT = [
  { ink: 'heat0', from: 0, colour: '#4d1c4b' },
  { ink: 'heat1', from: 20, colour: '#962d50' },
  { ink: 'heat2', from: 40, colour: '#d85f38' },
  { ink: 'heat3', from: 55, colour: '#e89a3c' },
  { ink: 'heat4', from: 70, colour: '#c6c94f' },
  { ink: 'heat5', from: 85, colour: '#9fdcba' },
] as const;

export type Group = 'terrain' | 'stale-overlay' | 'fog' | 'sites' | 'routes';

// A fill is also stroked in its own colour, to close the hairline gap between two blocks.
const opaqueFill = (colour: string) => `fill:${colour};stroke:${colour};stroke-width:var(--seam,1px)`;
const translucentFill = (colour: string, opacity: number) => `fill:${colour};fill-opacity:${opacity}`;
const line = (colour: string, width: number, more = '') =>
  `fill:none;stroke:${colour};stroke-width:calc(${width}px * var(--weight,1));${more}`;
const solid = (fill: string, stroke: string, width = 0.7) =>
  `fill:${fill};stroke:${stroke};stroke-width:calc(${width}px * var(--weight,1))`;
const opaqueFills = <Name extends string>(colours: Record<Name, string>) =>
  Object.fromEntries(
    Object.entries<string>(colours).map(([name, colour]) => [name, opaqueFill(colour)]),
  ) as Record<Name, string>;
const BUTT = 'stroke-linecap:butt;';

export const INKS = {
  terrain: {
    ...opaqueFills(TERRAIN_COLOURS),
    dapple: translucentFill('#fffbe0', 0.1),
    shallows: line('#dff0e6', 9, `${BUTT}stroke-opacity:.42`),
    coast: line('#3f5d66', 1.1),
    bank: line('#4b7482', 5.2, BUTT),
    stream: line('#9ccbd3', 3.6),
    ripple: line('#3f7387', 0.75, 'stroke-opacity:.75'),
    grass: line('#5c6b34', 0.7, 'stroke-opacity:.8'),
    mound: translucentFill('#e6d39e', 1),
    rock: translucentFill('#e2d9c4', 1),
    snow: translucentFill('#fffefa', 1),
    shade: translucentFill('#4f3d33', 0.36),
    leaf: solid('#6d9850', '#2f4527'),
    needle: solid('#4c7c5c', '#253f30'),
    pen: line('#493a2a', 0.85),
  },
  'stale-overlay': {
    faded: translucentFill('#cfcbc2', 0.66),
    ...(Object.fromEntries(HEAT.map(({ ink, colour }) => [ink, translucentFill(colour, 0.85)])) as Record<
      (typeof HEAT)[number]['ink'],
      string
    >),
    hatch: line('#4d463f', 0.6, `${BUTT}stroke-opacity:.4`),
    doubt: line('#62308a', 0.9, `${BUTT}stroke-opacity:.6;stroke-dasharray:3 2`),
    staleRim: line('#4d463f', 1.3, 'stroke-dasharray:4 3.5'),
  },
  fog: {
    thin: translucentFill(PAPER, 0.4),
    ...opaqueFills(RUMOR_COLOURS),
    hearsay: line('#6f6247', 0.8, 'stroke-opacity:.55;stroke-dasharray:1.6 1.6'),
    haze: line(PAPER, 15, `${BUTT}stroke-opacity:.22`),
    mist: line(PAPER, 7, `${BUTT}stroke-opacity:.4`),
    unknown: opaqueFill(PAPER),
    atlasSea: opaqueFill('#cddcd5'),
    atlasShallows: line('#e4e6d0', 5, `${BUTT}stroke-opacity:.7`),
    atlasCoast: line('#75826f', 0.8),
    swell: line('#aab5a4', 0.7),
    fogRim: line('#8a7450', 0.7, 'stroke-opacity:.55'),
    atlasRoad: line(
      '#a98d62',
      1.2,
      `${BUTT}stroke-dasharray:calc(5px * var(--weight,1)) calc(3px * var(--weight,1))`,
    ),

    grid: line('#5a4a30', 0.5, `${BUTT}stroke-opacity:.22`),
    cloud: solid('#f8f1de', '#b09a6e', 0.75),
    curl: line('#b09a6e', 0.75),
  },
  sites: {
    warned: translucentFill(RED, 0.07),
    warnedRim: line(RED, 1.5, 'stroke-dasharray:.1 3.6'),
    hazard: solid('#f4c95d', INK),
    resource: solid('#35b8a6', '#0f3f39'),
    creature: solid('#7a2415', '#fff3dc', 0.4),
    dispute: solid('#fbf5ff', '#62308a', 0.9),
    sign: line(INK, 0.9),
  },
  routes: {
    verge: line('#5e4025', 3.9, BUTT),
    road: line('#f3dfae', 2.3),
    trail: line('#6b4423', 1.4, 'stroke-dasharray:3.5 3'),
    hint: line('#6b4423', 1.6, 'stroke-dasharray:.1 4'),
    figureHalo: line('#fffaea', 3.4),
    figure: line('#2f2418', 1.1),
  },
} satisfies Record<Group, Record<string, string>>;

export type Ink = { [G in Group]: keyof (typeof INKS)[G] }[Group] | `declared:${string}` | `art:${number}`;

/** The colours of the game's own terrains, by name. */
export type Colours = ReadonlyMap<string, string>;
/** The game's own tile for each terrain family or kind that has one. */
export type Art = ReadonlyMap<string, number>;

export const declaredInk = (terrain: string): Ink => `declared:${terrain}`;

/** A group's inks and their styles, in the order of painting. */
export function inksOf(group: Group, colours: Colours, art?: Art): [ink: string, style: string][] {
  const inks = Object.entries(INKS[group]);
  if (group !== 'terrain') return inks;
  const fills = inks.splice(0, Object.keys(TERRAIN_COLOURS).length);
  return [
    ...[...colours].map(([name, colour]): [string, string] => [declaredInk(name), opaqueFill(colour)]),
    ...fills,
    ...[...new Set(art?.values())].map((tile): [string, string] => [
      `art:${tile}`,
      `fill:url(#hex-tile-${tile})`,
    ]),
    ...inks,
  ];
}

/** Collects path data by ink, so that a block needs only one SVG element for each ink that it uses. */
export class PathBuffer {
  readonly paths = new Map<string, string>();

  add(ink: Ink, d: string): void {
    if (d) this.paths.set(ink, (this.paths.get(ink) ?? '') + d);
  }
}
