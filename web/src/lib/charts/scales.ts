import type { Cover } from './queries';

export type Scale = Cover['scale'];

/** From the closest to the widest, each with what it shows under the usual rules. */
export const SCALES: Record<Scale, string> = {
  STRUCTURAL: 'Up to 7 hexes: sites, hazards, creatures and treasure, but no resources.',
  SETTLEMENT: 'Up to 19 hexes: the ground, and every site in plain sight.',
  REGIONAL: 'Everything that you found.',
  COUNTY: 'Twice the ground: terrain, roads, trails, settlements and great mines.',
  DUCHY: 'Three times the ground: terrain, roads and towns.',
  KINGDOM: 'Five times the ground: terrain, roads and cities.',
  CONTINENT: 'Eight times the ground: terrain, roads and cities.',
  WORLD: 'Twelve times the ground: terrain, roads and cities.',
};
