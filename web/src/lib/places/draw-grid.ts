/** Draws a place's grid as a few dozen SVG paths, the bottom layer first. */
import type { Art } from '$lib/map/render/inks';
import { clamp } from '$lib/map/viewport';
import type { Grid } from './operations';
import { boxes, outline, type SquareTest } from './outlines';

export interface Layer {
  d: string;
  fill?: string;
  stroke?: string;
  width?: number;
  /** Whether to draw it as a shadow: translucent, and offset to the south-east. */
  shadow?: boolean;
}

const INK = '#3d3023';
const ROOFS = {
  tiled_roof: ['#c97e58', '#a75c3c'],
  slate_roof: ['#939aa0', '#6f777f'],
  thatched_roof: ['#dcbd74', '#bb9850'],
};
const INDOORS = ['floor', 'door', 'stairs', 'pillar', 'rubble', 'shallows', 'furniture'];
export const SQUARES = [
  ...'grass tree marsh hill crag water field road bridge paving well wall tower rock'.split(' '),
  ...Object.keys(ROOFS),
  ...INDOORS,
];

/** From -0.5 to 0.5, and always the same for one square. */
const jitter = (x: number, y: number, turn: number) =>
  Math.round((Math.abs(Math.sin(x * 127.1 + y * 311.7 + turn * 74.7) * 43758.5) % 1) * 100) / 100 - 0.5;
const disc = (x: number, y: number, r: number) =>
  `M${x - r},${y}a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0`;
const box = (x: number, y: number, w: number, h: number) => `M${x},${y}h${w}v${h}h${-w}z`;

class GridPaths {
  readonly #names: Map<string, string>;

  constructor(readonly grid: Grid) {
    this.#names = new Map(grid.legend.map((each) => [each.symbol, each.name]));
  }

  is(...names: string[]): SquareTest {
    const { rows, width, height } = this.grid;
    return (x, y) =>
      names.includes(this.#names.get(rows[clamp(y, 0, height - 1)][clamp(x, 0, width - 1)]) ?? '');
  }

  shape(names: string[], smoothing = 0): string {
    return outline(this.grid.width, this.grid.height, this.is(...names), smoothing);
  }

  /** Calls `draw` with the top left corner of each square that has one of these names. */
  each(names: string[], draw: (x: number, y: number) => string): string {
    const contains = this.is(...names);
    return this.grid.rows
      .flatMap((row, y) => [...row].map((_, x) => (contains(x, y) ? draw(x, y) : '')))
      .join('');
  }

  /** Like `each`, but with a point slightly off the square's centre, and a size that varies. */
  scatter(name: string, draw: (x: number, y: number, size: number) => string): string {
    return this.each([name], (x, y) =>
      draw(x + 0.5 + jitter(x, y, 1) * 0.4, y + 0.5 + jitter(x, y, 2) * 0.4, 1 + jitter(x, y, 3) * 0.5),
    );
  }
}

function land(paths: GridPaths): Layer[] {
  const water = paths.shape(['water', 'bridge'], 6);
  const some = (draw: (x: number, y: number) => string) => (x: number, y: number) =>
    jitter(x, y, 4) > 0.38 ? draw(x, y) : '';
  return [
    { d: box(0, 0, paths.grid.width, paths.grid.height), fill: '#d5d3a0' },
    { d: paths.shape(['tree'], 4), fill: '#c2c790' },
    { d: paths.shape(['hill', 'crag'], 4), fill: '#d0c393' },
    { d: paths.shape(['marsh'], 4), fill: '#b9c7a4' },
    {
      d: paths.each(
        ['grass'],
        some((x, y) => `M${x + 0.3},${y + 0.4}l.1,.25m.15,0l.1,-.3`),
      ),
      stroke: '#9a9f68',
    },
    { d: water, stroke: '#e9dcb0', width: 1 },
    { d: water, fill: '#9dbfc4', stroke: '#4f7a86', width: 0.1 },
    {
      d: paths.each(
        ['water'],
        some((x, y) => `M${x},${y + 0.5}q.2,-.2 .4,0t.4,0`),
      ),
      stroke: '#6f9aa5',
    },
    { d: paths.shape(['field']), fill: '#e0c982', stroke: '#96803f' },
    { d: paths.each(['field'], (x, y) => `M${x},${y + 0.25}h1m-1,.5h1`), stroke: '#bda257' },
    {
      d: paths.scatter(
        'marsh',
        (x, y) => `M${x - 0.3},${y + 0.2}h.6m-.3,0v-.35m-.12,.35l-.1,-.25m.34,.25l.1,-.25`,
      ),
      stroke: '#5f7a62',
    },
    {
      d: paths.scatter('hill', (x, y, size) => `M${x - 0.55},${y + 0.25}q.55,${-0.9 * size} 1.1,0`),
      fill: '#d0c393',
      stroke: '#85703f',
    },
    {
      d: paths.scatter('crag', (x, y, size) => `M${x - 0.6},${y + 0.4}l.6,${-size}l.6,${size}`),
      fill: '#b3a68e',
      stroke: INK,
    },
    {
      d: paths.shape(['road', 'paving', 'door', 'well', 'furniture', 'stairs'], 1),
      fill: '#ead9b0',
      stroke: '#b39a66',
    },
    { d: paths.shape(['paving', 'well', 'furniture']), fill: '#e2d6bb' },
    { d: paths.each(['paving'], (x, y) => box(x, y, 1, 1)), stroke: '#cbbc9a', width: 0.035 },
    { d: paths.shape(['bridge']), fill: '#b58d5c', stroke: INK },
    { d: paths.each(['bridge'], (x, y) => box(x, y, 1, 1)), stroke: '#7c5a34', width: 0.04 },
  ];
}

function rooms(paths: GridPaths): Layer[] {
  const [rock, floor] = [paths.shape(['rock', ...INDOORS], 3), paths.shape(INDOORS)];
  const crack = (x: number, y: number) =>
    `M${x + 0.2},${y + 0.5 + jitter(x, y, 5) * 0.5}l.3,${jitter(x, y, 6) * 0.6}l.3,.1`;
  return [
    { d: rock, shadow: true },
    { d: rock, fill: '#5a4e42', stroke: INK, width: 0.14 },
    { d: paths.each(['rock'], (x, y) => (jitter(x, y, 7) > 0.1 ? crack(x, y) : '')), stroke: '#473c32' },
    { d: floor, stroke: '#857561', width: 0.8 },
    { d: floor, fill: '#f1e6ca', stroke: '#241b12', width: 0.18 },
    { d: paths.shape(['shallows'], 2), fill: '#b4d0d0', stroke: '#7fa6ad' },
    { d: paths.each(INDOORS, (x, y) => box(x, y, 1, 1)), stroke: '#3d302330', width: 0.035 },
    {
      d: paths.scatter(
        'rubble',
        (x, y, size) => disc(x - 0.12, y, 0.14 * size) + disc(x + 0.2, y + 0.15, 0.08),
      ),
      fill: '#b9ab90',
      stroke: '#6e604b',
      width: 0.04,
    },
    {
      d: paths.each(['stairs'], (x, y) => `M${x + 0.1},${y + 0.85}h.8m-.7,-.23h.6m-.5,-.23h.4m-.3,-.23h.2`),
      stroke: INK,
    },
  ];
}

function houses(paths: GridPaths): Layer[] {
  return Object.entries(ROOFS).flatMap(([name, [lit, shaded]]) => {
    const roofs = boxes(paths.grid.width, paths.grid.height, paths.is(name)).map(({ x, y, w, h }) => {
      [x, y, w, h] = [x + 0.12, y + 0.12, w - 0.24, h - 0.24];
      // A hipped roof: the ridge runs along its length, and the south and east slopes lie in shade.
      const hip = Math.min(w, h) * 0.4;
      const [inX, inY] = w >= h ? [hip, h / 2] : [w / 2, hip];
      const [from, to] = [`${x + inX},${y + inY}`, `${x + w - inX},${y + h - inY}`];
      const [southWest, northEast] = w >= h ? [from, to] : [to, from];
      return {
        whole: box(x, y, w, h),
        shade: `M${x},${y + h}L${southWest}L${northEast}L${x + w},${y}V${y + h}Z`,
        ridges: `M${x},${y}L${from}L${to}L${x + w},${y + h}M${x},${y + h}L${southWest}M${northEast}L${x + w},${y}`,
      };
    });
    const all = (part: keyof (typeof roofs)[number]) => roofs.map((roof) => roof[part]).join('');
    return [
      { d: all('whole'), shadow: true },
      { d: all('whole'), fill: lit },
      { d: all('shade'), fill: shaded },
      { d: all('ridges'), stroke: '#3d302377', width: 0.04 },
      { d: all('whole'), stroke: INK },
    ];
  });
}

function obstacles(paths: GridPaths): Layer[] {
  const [solid, wall] = [paths.is('rock', 'wall', 'tower'), paths.shape(['wall', 'tower'])];
  const rounds = (name: string, r: number) => paths.each([name], (x, y) => disc(x + 0.5, y + 0.5, r));
  const door = (x: number, y: number) =>
    solid(x - 1, y) ? box(x, y + 0.34, 1, 0.32) : box(x + 0.34, y, 0.32, 1);
  const trees = paths.scatter('tree', (x, y, size) => disc(x, y, 0.48 * size));
  return [
    { d: wall + rounds('tower', 0.85), shadow: true },
    { d: wall, fill: '#a39a88', stroke: INK, width: 0.1 },
    { d: paths.each(['wall'], (x, y) => box(x + 0.3, y + 0.3, 0.4, 0.4)), fill: '#8a8170' },
    { d: paths.each(['door'], door), fill: '#a5672f', stroke: INK },
    { d: rounds('tower', 0.85), fill: '#b8b09e', stroke: INK, width: 0.1 },
    { d: rounds('tower', 0.48) + rounds('pillar', 0.3) + rounds('well', 0.55), fill: '#857c6b', stroke: INK },
    { d: rounds('well', 0.3), fill: '#7fb0bb' },
    {
      d: paths.each(['furniture'], (x, y) => box(x + 0.08, y + 0.08, 0.84, 0.84)),
      fill: '#b0824d',
      stroke: INK,
      width: 0.05,
    },
    { d: trees, shadow: true },
    { d: trees, stroke: '#3f5230', width: 0.12 },
    { d: trees, fill: '#7b9655' },
    { d: paths.scatter('tree', (x, y, size) => disc(x - 0.1, y - 0.12, 0.22 * size)), fill: '#94ad69' },
  ];
}

function fog(paths: GridPaths): Layer[] {
  return [
    { d: paths.shape(['unknown'], 6), fill: '#e9ddc0', stroke: '#e9ddc099', width: 0.8 },
    { d: paths.each(['unknown'], (x, y) => `M${x},${y + 1}l1,-1`), stroke: '#d6c7a2', width: 0.04 },
  ];
}

/** A square that has no tile in `art` keeps its drawing. */
export function layersOf(grid: Grid, art: Art): Record<'terrain' | 'fog', Layer[]> {
  const paths = new GridPaths(grid);
  const hasFloors = grid.legend.some((each) => each.name === 'floor');
  const tiles = [...art].map(([name, tile]) => ({
    d: paths.shape([name]),
    fill: `url(#square-tile-${tile})`,
  }));
  const drawn = [...land(paths), ...(hasFloors ? rooms(paths) : []), ...houses(paths), ...obstacles(paths)];
  const isUsed = (layer: Layer) => layer.d;
  return { terrain: [...drawn, ...tiles].filter(isUsed), fog: fog(paths).filter(isUsed) };
}
