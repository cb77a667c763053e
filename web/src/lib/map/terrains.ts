export const TERRAIN_FAMILIES = [
  'PLAINS',
  'FOREST',
  'MARSH',
  'HILLS',
  'MOUNTAIN',
  'RIVER',
  'LAKE',
  'OCEAN',
] as const;
export type TerrainFamily = (typeof TERRAIN_FAMILIES)[number];
