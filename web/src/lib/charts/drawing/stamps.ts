/** The pictures that each stamp cycles through, centred on the origin. */
import { ICONS } from '$lib/map/render/icons';
import { INK, INKS, RED } from '$lib/map/render/inks';
import { MARKS } from '$lib/map/render/marks';

export type Picture = [d: string, style: string][];

const STYLES: Record<string, string> = INKS.terrain;
const { OAK, POPLAR, PINE, PEAK, TWIN, CRAG, HILL, MESA, TUFT, MEADOW, REEDS, POOL, DUNE, CACTUS, WAVE } =
  MARKS;
/** By how many marks there are, from the back to the front. */
const SPOTS = [
  [[0, 0]],
  [
    [-5, -5],
    [5, 6],
  ],
  [
    [-8, -5],
    [8, -4],
    [0, 7],
  ],
  [
    [-2, -9],
    [10, -3],
    [-10, 2],
    [2, 8],
  ],
];

const cluster = (size: number, ...marks: (typeof OAK)[]): Picture =>
  marks.flatMap((mark, index) => {
    const [x, y] = SPOTS[marks.length - 1][index];
    return mark.map(([ink, draw]): Picture[number] => [draw({ x, y }, size), STYLES[ink]]);
  });
const inked = (parts: string[][]): Picture =>
  parts.map(([d, fill]) => [d, `fill:${fill};stroke:${INK};stroke-width:.9`]);

const [STONE, THATCH] = ['#f6eedb', '#dcbd74'];
const VILLAGE = [
  ['M-12 3V-3H-2V3ZM1 9V2H12V9Z', STONE],
  ['M-14-3L-7-10L0-3ZM-1 2L6.5-5L14 2Z', THATCH],
  ['M-8 3V0H-6V3ZM5.5 9V5H7.5V9Z', INK],
];
const KEEP = [
  ['M-12 9V-8H-10V-6H-8V-8H-6V-1H6V-8H8V-6H10V-8H12V9Z', STONE],
  ['M-3-1V-11H3V-1Z', STONE],
  ['M-4.5-11L0-17L4.5-11Z', RED],
  ['M-2.5 9V5Q0 1 2.5 5V9ZM-9-2V0M9-2V0', INK],
];
const CROSS = [['M-8-6L-6-8L0-2L7-8L9-6L2 0L8 6L6 8L0 2L-7 8L-9 6L-2 0Z', RED]];
const CHEST = [
  ['M-9 7V-2Q-9-7-4-7H4Q9-7 9-2V7Z', '#a9753f'],
  ['M-9-1H9M-2-2H2V3H-2Z', '#f0c24b'],
];
const SERPENT = [
  ['M-15 6Q-13-3-8 6H-11Q-12 3-13 6ZM-6 6Q-2-7 3 6H0Q-2-1-3 6ZM5 6Q3-9 10-9L15-6L10-5Q7-4 9 6Z', '#6d9850'],
  ['M-17 7.5H13M10-7.2h.3', 'none'],
];
const SKULL = [
  ['M-7 1C-10-12 10-12 7 1L4 3V7H-4V3Z', STONE],
  ['M-5-3H-1.5V0H-4ZM5-3H1.5V0H4ZM0 1L-1 3H1ZM-1.5 5V7M1.5 5V7', INK],
];

export const STAMPS: Record<string, Picture[]> = {
  mountain: [cluster(1.2, PEAK), cluster(1.2, TWIN), cluster(1.2, CRAG)],
  hills: [cluster(1.2, HILL, HILL), cluster(1.6, HILL), cluster(1.1, MESA, HILL)],
  forest: [
    cluster(1.2, OAK, OAK, POPLAR, OAK),
    cluster(1.2, PINE, PINE, PINE, PINE),
    cluster(1.35, POPLAR, PINE, OAK),
  ],
  marsh: [cluster(1.2, REEDS, REEDS), cluster(1.1, POOL, REEDS, REEDS), cluster(1.3, REEDS, POOL)],
  grass: [cluster(1.3, TUFT, TUFT), cluster(1.2, MEADOW, TUFT, TUFT), cluster(1.3, TUFT, MEADOW)],
  desert: [cluster(1.2, DUNE, DUNE), cluster(1.3, CACTUS, DUNE), cluster(1.1, DUNE, MESA, CACTUS)],
  waves: [cluster(1.2, WAVE, WAVE), cluster(1.5, WAVE), cluster(1, WAVE, POOL, WAVE)],
  town: [ICONS.town, VILLAGE, KEEP].map(inked),
  ruin: [ICONS.ruin, ICONS.altar, ICONS.site].map(inked),
  cave: [ICONS.dungeon, ICONS.den, ICONS.ore_seam].map(inked),
  treasure: [CROSS, CHEST, ICONS.lead].map(inked),
  danger: [SKULL, SERPENT, ICONS.warning].map(inked),
};

/** Another client's own symbol is a standing stone. */
export function pictureOf(symbol: string | null, variant: number): Picture {
  const name = symbol?.toLowerCase() ?? '';
  return Object.hasOwn(STAMPS, name) ? STAMPS[name][variant % STAMPS[name].length] : inked(ICONS.site);
}

export const PICTURES_A_STAMP = 3;
