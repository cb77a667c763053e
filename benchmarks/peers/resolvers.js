// The schema that both Node peers serve. Each gate is written out in its own synchronous resolver,
// which V8 inlines better than one wrapper shared by all of them.
import { readFileSync } from 'node:fs';
import { GraphQLError } from 'graphql';
import { loadRecords } from './store.js';

export const typeDefs = readFileSync(new URL('schema.graphql', import.meta.url), 'utf8');

const { names, minutes, staleBelow } = JSON.parse(process.env.PEER_RULES);
const { KnowledgeState, BiomeHint, TerrainFamily, MovementClass, HazardLevel, ElevationBand } = names;
const RUMORED = 1, TRAVERSED = 2, SURVEYED = 3, EXPLORED = 4, CHARTED = 5, STALE = 6;

// Places in a record, as packing.py lays it out.
const STATE = 0, BIOME = 1, TERRAIN = 3, MOVEMENT = 4, HAZARD = 5, ELEVATION = 9, WATER = 10, TAGS = 11;
const RESOURCES = 15, CREATURES = 16, TREASURE = 17, EXPLORED_AT = 18, RATE = 19, CONFIDENCE = 20, PRECISION = 21;

const SIDE = 20;
const POINT = 86_400 * 100 ** 4; // rate x seconds, for one point of freshness
const BLANK = [0];

function tilesOf({ x, y, records }, _, { now, world }) {
  const tiles = [];
  for (let cell = 0; cell < SIDE * SIDE; cell++) {
    const q = x * SIDE + (cell % SIDE);
    const row = y * SIDE + Math.floor(cell / SIDE);
    if (q >= world.columns || row >= world.rows) continue;
    const record = records[cell] ?? BLANK;
    let level = record[STATE];
    let freshness = 0;
    if (level >= EXPLORED) {
      freshness = Math.max(0, 100 - Math.ceil((record[RATE] * (now - record[EXPLORED_AT])) / POINT));
      if (freshness < staleBelow) level = STALE;
    }
    tiles.push({ q, r: row - (q >> 1), state: KnowledgeState[level], level, freshness, record });
  }
  return tiles;
}

function scoped(held, scope) {
  if (!held) throw new GraphQLError(`This needs ${scope}.`, { extensions: { code: 'FORBIDDEN' } });
  return true;
}

const knows = (tile, level) => tile.level >= level;
const knowsContent = (tile, level, context) => scoped(context.readsContent, 'CONTENT_READ') && knows(tile, level);

export const resolvers = {
  Query: {
    world: (_, __, context) => context.world,
    map: (_, __, { readsMap, characterId }) => (scoped(readsMap, 'MAP_READ') && characterId ? { characterId } : null),
  },
  MapView: {
    async chunk(map, { x, y }, { world }) {
      if (x < 0 || y < 0 || x * SIDE >= world.columns || y * SIDE >= world.rows) return null;
      return { x, y, records: await loadRecords(map.characterId, x, y) };
    },
  },
  Chunk: { tiles: tilesOf },
  Tile: {
    biomeHint: (tile) => (knows(tile, RUMORED) ? BiomeHint[tile.record[BIOME]] : null),
    terrain: (tile) => (knows(tile, TRAVERSED) ? TerrainFamily[tile.record[TERRAIN]] : null),
    movementClass: (tile) => (knows(tile, TRAVERSED) ? MovementClass[tile.record[MOVEMENT]] : null),
    travelMinutes: (tile) => (knows(tile, TRAVERSED) ? minutes[tile.record[TERRAIN]][tile.record[MOVEMENT]] : null),
    hazardLevel: (tile) => (knows(tile, TRAVERSED) ? HazardLevel[tile.record[HAZARD]] : null),
    elevationBand: (tile) => (knows(tile, SURVEYED) ? ElevationBand[tile.record[ELEVATION]] : null),
    waterCoverage: (tile) => (knows(tile, SURVEYED) ? tile.record[WATER] : null),
    hazardTags: (tile) => (knows(tile, SURVEYED) ? tile.record[TAGS] : null),
    resources: (tile, _, context) => (knowsContent(tile, EXPLORED, context) ? tile.record[RESOURCES] : null),
    creatures: (tile, _, context) => (knowsContent(tile, EXPLORED, context) ? tile.record[CREATURES] : null),
    treasureFlags: (tile, _, context) => (knowsContent(tile, EXPLORED, context) ? tile.record[TREASURE] : null),
    quality: (tile, _, context) =>
      knowsContent(tile, CHARTED, context)
        ? { confidence: tile.record[CONFIDENCE], freshness: tile.freshness, precision: tile.record[PRECISION] }
        : null,
  },
};
