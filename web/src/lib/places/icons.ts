/** Stroked paths in a 24 by 24 view box, keyed by a token's `icon`. */
export const ICONS = new Map(
  Object.entries({
    location: 'M12 21c-4-5-6-8-6-11a6 6 0 0 1 12 0c0 3-2 6-6 11zM12 8v3',
    shopkeeper: 'M12 4a3.5 3.5 0 1 0 .01 0M5 20c0-8 14-8 14 0z',
    enemy: 'M5 4l12 12M19 4L7 16M14 18l5-5M10 18l-5-5M17 16l3 4M7 16l-3 4',
    anvil: 'M3 7h18c0 3-3 5-6 5v3l3 4H6l3-4v-3C6 12 4 10 3 7z',
    chest: 'M4 19V10a4 4 0 0 1 4-4h8a4 4 0 0 1 4 4v9zM4 12h16M12 11v4',
    flag: 'M6 21V4M6 5h12l-3 4 3 4H6',
    flask: 'M9 4h6M10 4v6l-5 9h14l-5-9V4M8 15h8',
    gate: 'M5 20V11a7 7 0 0 1 14 0v9zM10 5v15M14 5v15M5 13h14',
    mug: 'M5 6h10v13H5zM15 9h4v6h-4M10 10v5',
    quest: 'M12 4v10M12 19v.5',
    scroll: 'M4 6l5-2 6 2 5-2v14l-5 2-6-2-5 2zM9 4v14M15 6v14',
    shop: 'M9 4h6l-2 4c7 3 8 12-1 12S4 11 11 8zM12 12v4',
    trap: 'M3 19l3-10 3 10 3-14 3 14 3-10 3 10z',
  }),
);
