import { asApiError, onReconnect, request, subscribe, type ApiError } from '$lib/api';
import {
  CHUNK_SIZE,
  hexesIn,
  hexKey,
  rangeOfSquare,
  squaresIn,
  type Hex,
  type HexRange,
  type Point,
} from '../hexes';
import { KnownChunks, MapChanged, MapChunks } from '../operations';
import type { MapTile } from '../types';

/** Chunks per request: few enough that parsing one response does not stall a pan. */
const BATCH_SIZE = 4;
const SOCKET_TIMEOUT_MS = 2000;
const RETRY_MS = 5000;

type ChunkRef = Point & { version: string };
const keyOf = ({ x, y }: Point) => `${x},${y}`;

/**
 * Caches one map's tiles. A chunk is fetched when it is first needed, and again only when its version
 * changes.
 */
export class ChunkCache {
  status: 'opening' | 'open' | 'closed' = 'opening';
  error: ApiError | undefined;
  busy = false;

  #tiles = new Map<number, MapTile>();
  #leads = new Map<string, readonly Hex[]>();
  /** The latest version that the server has announced of each chunk that the map knows. */
  #announced = new Map<string, ChunkRef>();
  /**
   * The version of each chunk that is loaded. A response may be newer than the last announcement, so
   * `justFetched` prevents another fetch until the chunk is announced again.
   */
  #loaded = new Map<string, ChunkRef & { justFetched: boolean }>();
  #revisions = new Map<string, number>();
  #initialChunks: Set<string> | undefined;
  #pendingChanges: ChunkRef[] = [];
  #needsResync = false;
  #wanted: Point[] = [];
  #stopped = false;
  #timer: ReturnType<typeof setTimeout> | undefined;

  /**
   * @param content Whether the token may read the content layer.
   * @param onChange Called after any change, with the hexes that have just been revealed.
   */
  constructor(
    private readonly id: string,
    private readonly content: boolean,
    private readonly onChange: (revealed: Hex[]) => void,
  ) {}

  /** Subscribes to the map's changes, until the returned function is called. */
  watch(): () => void {
    // If WebSockets are blocked, load the map over HTTP anyway.
    const fallback = setTimeout(this.resync, SOCKET_TIMEOUT_MS);
    const unsubscribe = subscribe(
      MapChanged,
      { id: this.id },
      ({ mapChanged }) => {
        clearTimeout(fallback);
        this.#pendingChanges.push(...mapChanged.chunks);
        this.#needsResync ||= mapChanged.resync;
        void this.#processQueue();
      },
      this.resync,
    );
    const unlisten = onReconnect(() => void this.#processQueue());
    return () => {
      this.#stopped = true;
      clearTimeout(fallback);
      clearTimeout(this.#timer);
      unsubscribe();
      unlisten();
    };
  }

  resync = (): void => {
    this.#needsResync = true;
    void this.#processQueue();
  };

  tileAt = (hex: Hex): MapTile | undefined => this.#tiles.get(hexKey(hex));

  /** The leads in the chunks that are loaded. */
  get leads(): Hex[] {
    return [...this.#leads.values()].flat();
  }

  get knownChunks(): Point[] {
    return [...this.#announced.values()];
  }

  /** A number that changes whenever a tile in the range may have changed. */
  revision(range: HexRange): number {
    return squaresIn(range, CHUNK_SIZE).reduce(
      (sum, chunk) => sum + (this.#revisions.get(keyOf(chunk)) ?? 0),
      0,
    );
  }

  /** Whether the range has chunks that the map knows but that are not loaded yet. */
  isLoading(range: HexRange): boolean {
    const unread = (key: string) => this.#announced.has(key) && !this.#loaded.has(key);
    return this.status === 'opening' || squaresIn(range, CHUNK_SIZE).map(keyOf).some(unread);
  }

  /** Loads the range's chunks, from the middle outwards. */
  loadRange(range: HexRange): void {
    const [x, y] = [
      (range.left + range.right) / 2 / CHUNK_SIZE - 0.5,
      (range.top + range.bottom) / 2 / CHUNK_SIZE - 0.5,
    ];
    const distanceFromCenter = (chunk: Point) => Math.hypot(chunk.x - x, chunk.y - y);
    this.#wanted = squaresIn(range, CHUNK_SIZE).sort((a, b) => distanceFromCenter(a) - distanceFromCenter(b));
    if (!this.error && this.#chunksToFetch().length) void this.#processQueue();
  }

  #chunksToFetch(): Point[] {
    return this.#wanted.filter((chunk) => {
      const [announced, loaded] = [this.#announced.get(keyOf(chunk)), this.#loaded.get(keyOf(chunk))];
      return announced && !loaded?.justFetched && loaded?.version !== announced.version;
    });
  }

  /**
   * Does the pending work one request at a time, so that an older response never overwrites a newer change.
   */
  async #processQueue(): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    this.onChange([]);
    clearTimeout(this.#timer);
    try {
      while (!this.#stopped) {
        this.#pendingChanges.splice(0).forEach(this.#recordVersion);
        const batch = this.#chunksToFetch().slice(0, BATCH_SIZE);
        if (this.#needsResync) await this.#syncVersions();
        else if (batch.length) await this.#load(batch);
        else break;
      }
      this.error = undefined;
    } catch (error) {
      this.error = asApiError(error);
      // Retrying FORBIDDEN is useless, because a key's scopes never grow.
      if (this.error.code !== 'FORBIDDEN')
        this.#timer = setTimeout(() => void this.#processQueue(), RETRY_MS);
    }
    this.busy = false;
    this.onChange([]);
  }

  #recordVersion = (chunk: ChunkRef): void => {
    this.#announced.set(keyOf(chunk), chunk);
    const loaded = this.#loaded.get(keyOf(chunk));
    if (loaded) loaded.justFetched = false;
  };

  async #syncVersions(): Promise<void> {
    this.#needsResync = false;
    const { mapView } = await request(KnownChunks, { id: this.id }).catch((error: unknown) => {
      this.#needsResync = true;
      throw error;
    });
    this.status = mapView ? 'open' : 'closed';
    this.#announced.clear();
    mapView?.knownChunks.forEach(this.#recordVersion);
    this.#initialChunks ??= new Set(this.#announced.keys());
    for (const [key, chunk] of this.#loaded) {
      if (this.#announced.has(key)) continue;
      this.#replace(chunk, [], []);
      this.#loaded.delete(key);
    }
    this.onChange([]);
  }

  async #load(at: Point[]): Promise<void> {
    const { mapView } = await request(MapChunks, { id: this.id, at, content: this.content });
    if (!mapView) return this.#syncVersions();
    const revealed = at.flatMap((position, index) => {
      const chunk = mapView.chunks[index];
      const tiles = chunk?.tiles ?? [];
      const isChange = this.#loaded.has(keyOf(position)) || !this.#initialChunks?.has(keyOf(position));
      const gained = isChange ? tiles.filter((tile) => !this.tileAt(tile)) : [];
      this.#replace(position, tiles, chunk?.leads ?? []);
      this.#loaded.set(keyOf(position), { ...position, version: chunk?.version ?? '', justFetched: true });
      return gained;
    });
    this.onChange(revealed);
  }

  #replace(chunk: Point, tiles: readonly MapTile[], leads: readonly Hex[]): void {
    this.#leads.set(keyOf(chunk), leads);
    for (const hex of hexesIn(rangeOfSquare(chunk, CHUNK_SIZE))) this.#tiles.delete(hexKey(hex));
    for (const tile of tiles) if (tile.state !== 'UNKNOWN') this.#tiles.set(hexKey(tile), tile);
    this.#revisions.set(keyOf(chunk), (this.#revisions.get(keyOf(chunk)) ?? 0) + 1);
  }
}
