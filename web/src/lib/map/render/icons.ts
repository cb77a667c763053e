/** Icons, about 24 units across and centred on the origin. Each is a list of paths with their fills. */
import { INK, RED } from './inks';

const [STONE, SHADOW, ROOF, WOOD, WATER, GOLD, CLOTH] = [
  '#f6eedb',
  '#c4b394',
  '#b9492f',
  '#a9753f',
  '#7dbbd0',
  '#f0c24b',
  '#f3dfae',
];

export const ICONS = {
  town: [
    ['M-3 4V-8H3V4Z', STONE],
    ['M-4.5-8L0-15L4.5-8Z', ROOF],
    ['M-12 8V0H-3V8ZM3 8V-1H12V8Z', SHADOW],
    ['M-13.5 0L-10-5H-4L-2 0ZM2-1L4-6H10L13.5-1Z', ROOF],
    ['M-5 10V3L0-1.5L5 3V10Z', STONE],
    ['M-7 3.5L0-3.5L7 3.5L5.5 4.5L0-.5L-5.5 4.5Z', ROOF],
    ['M-1 10V6H1V10ZM-9 3H-8V4.5H-9ZM8 2H9V3.5H8ZM0-6.5V-5M0-15V-18L3-17L0-16', INK],
  ],
  ruin: [
    ['M-9 8V-9H-6.5V-7H-4V-10L-1-6L0-2L3-1L4 2L8 1L10 8Z', STONE],
    ['M0-2L3-1L4 2L8 1L10 8H1Z', SHADOW],
    ['M-6 8V3Q-4-1-2 3V8ZM-5.5-4.5V-2.5M-12 8H12', INK],
  ],
  dungeon: [
    ['M-11 8V-1C-11-13 11-13 11-1V8Z', SHADOW],
    ['M-6 8V0C-6-7 6-7 6 0V8ZM-11 2H-6M6 2H11M-8-7L-4.5-3.5M8-7L4.5-3.5M0-10V-5', INK],
    ['M-5.5 8V6H-3.5V4H3.5V6H5.5V8Z', STONE],
  ],
  den: [
    ['M-12 7C-10-1-6-8 0-8C7-8 9 0 12 7Z', WOOD],
    ['M-6 7C-6-5 6-5 6 7Z', INK],
    ['M-4 1L-.5 2.5L-3 4ZM4 1L.5 2.5L3 4Z', GOLD],
  ],
  ore_seam: [
    ['M-9 7L-7 9L7-5L5-7Z', WOOD],
    ['M-4-9Q9-11 10 3Q5-5-4-9Z', STONE],
    ['M1 9L3 4L7 3.5L10 9Z', GOLD],
  ],
  spring: [
    ['M-10 5C-10 0 10 0 10 5C10 10-10 10-10 5Z', STONE],
    ['M0-10C3-5 5.5-2 5.5 1C5.5 7.5-5.5 7.5-5.5 1C-5.5-2-3-5 0-10Z', WATER],
  ],
  camp: [
    ['M-11 8L0-8L11 8ZM0-8L-2-11M0-8L2-11', CLOTH],
    ['M0-8L11 8H6Z', ROOF],
    ['M-3 8L0 0L3 8Z', INK],
  ],
  altar: [
    ['M-7 8L-6-1H-2.5V8ZM2.5 8V-1H6L7 8Z', SHADOW],
    ['M-9-1L-8-4.5H8.5L9-1Z', STONE],
    ['M0-5C-5-6-1-10 0-13C1-10 5-6 0-5Z', GOLD],
  ],
  cart: [
    ['M-8-1C-10-10 8-10 6-1Z', STONE],
    ['M-9-1H7V4H-9ZM7 3L12 6', WOOD],
    ['M-8 5a3 3 0 1 0 6 0a3 3 0 1 0-6 0M0 5a3 3 0 1 0 6 0a3 3 0 1 0-6 0', CLOTH],
  ],
  peak: [
    ['M-11 7L-2-9L3-1L5-3L11 7Z', STONE],
    ['M-2-9L3-1L5-3L11 7H1L-2 0Z', SHADOW],
  ],
  lake: [['M-10 1C-10-6-2-3 2-5C11-7 13 4 4 4C0 4-10 8-10 1ZM-4 0H3', WATER]],
  site: [
    ['M-5 8L-4-6L1-10L4-5L5 8ZM-9 8H9', STONE],
    ['M1-10L4-5L5 8H1Z', SHADOW],
  ],
  marker: [
    ['M0 0V-20', INK],
    ['M0-20Q5-22 8-19L13-18L9-15L12-12Q5-14 0-11Z', '#2f6490'],
  ],
  pin: [
    ['M0 0V-20', INK],
    ['M0-20H13L9-15.5L13-11H0Z', '#4f8a3d'],
  ],
  note: [
    ['M-5-6H3L6-3V6H-5Z', '#fffaf0'],
    ['M-2.5-2H2M-2.5 .5H3.5M-2.5 3H3.5', INK],
  ],
  warning: [
    ['M0-10L3-6L8-7L7-2L11 1L6 3L6 9L1 7L-3 10L-5 5L-10 4L-7 0L-9-5L-3-5Z', '#f2a07b'],
    ['M-.7-4H.7L.3 1H-.3ZM0 3.5V4', INK],
  ],
  lead: [
    ['M0-11L2.4-2.4L11 0L2.4 2.4L0 11L-2.4 2.4L-11 0L-2.4-2.4Z', GOLD],
    ['M5-5L8-8M5 5L8 8M-5 5L-8 8M-5-5L-8-8', 'none'],
  ],
  position: [
    ['M0 0C-3-6-8-10-8-16C-8-27 8-27 8-16C8-10 3-6 0 0Z', RED],
    ['M0-22L1.5-17.5L6-16L1.5-14.5L0-10L-1.5-14.5L-6-16L-1.5-17.5Z', '#fff6dc'],
  ],
} satisfies Record<string, [d: string, fill: string][]>;

export type IconName = keyof typeof ICONS;

export const isTown = (kind = ''): boolean => ['capital', 'city', 'town'].includes(kind);

/** A game names its own kinds of site. Those without an icon get a standing stone. */
export function iconOf(kind: string): IconName {
  if (isTown(kind)) return 'town';
  return Object.hasOwn(ICONS, kind) ? (kind as IconName) : 'site';
}
