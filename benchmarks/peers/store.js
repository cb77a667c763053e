// The two prepared statements of a Node peer.
import { createHash } from 'node:crypto';
import pg from 'pg';

const pool = new pg.Pool({ connectionString: process.env.PEER_DATABASE_URL, max: 8, idleTimeoutMillis: 0 });

const ARRIVAL = `SELECT character_id, scopes, game_ms, real_ms, speed, world.name, world.columns, world.rows
  FROM keys, clock, world WHERE token_hash = $1`;
const CHUNK = 'SELECT records FROM peer_chunks WHERE holder_id = $1 AND x = $2 AND y = $3';

/** A request's context: its key, the clock and the world. Null for an unknown token. */
export async function arrive(authorization = '') {
  const hash = createHash('sha256').update(authorization.slice('Bearer '.length)).digest();
  const [row] = (await pool.query({ name: 'arrival', text: ARRIVAL, values: [hash] })).rows;
  if (!row) return null;
  const scopes = row.scopes.split(' ');
  const gameMs = Number(row.game_ms) + Math.max(0, Date.now() - Number(row.real_ms)) * row.speed;
  return {
    characterId: row.character_id,
    readsMap: scopes.includes('MAP_READ'),
    readsContent: scopes.includes('CONTENT_READ'),
    now: Math.floor(gameMs / 1000),
    world: { name: row.name, columns: row.columns, rows: row.rows },
  };
}

export async function loadRecords(holderId, x, y) {
  const [row] = (await pool.query({ name: 'chunk', text: CHUNK, values: [holderId, x, y] })).rows;
  return row ? JSON.parse(row.records) : [];
}
