import { asApiError, onReconnect, request, subscribe, type ApiError } from '$lib/api';
import { CHUNK, hexesIn, hexKey, spanOfSquare, squaresIn, type Hex, type Point, type Span } from './hexes';
import { KnownChunks, MapChanged, MapChunks } from './operations';
import type { MapTile } from './types';

/** Small enough that reading one answer does not hold up a pan. */
const BATCH = 4;
const SOCKET_PATIENCE_MS = 2000;
const RETRY_MS = 5000;

type ChunkRef = Point & { version: string };
const keyOf = ({ x, y }: Point) => `${x},${y}`;

/** One map's tiles. A chunk is read when it is first wanted, and again only when its version changes. */
export class ChunkStore {
  status: 'opening' | 'open' | 'closed' = 'opening';
  error: ApiError | undefined;
  busy = false;

  #tiles = new Map<number, MapTile>();
  #leads = new Map<string, readonly Hex[]>();
  /** The latest word on each chunk that the map knows. */
  #known = new Map<string, ChunkRef>();
  /** The version held. `asked` stays true until the chunk is next named, since an answer may be newer than the word. */
  #held = new Map<string, ChunkRef & { asked: boolean }>();
  #revisions = new Map<string, number>();
  #atOpening: Set<string> | undefined;
  #news: ChunkRef[] = [];
  #needsResync = false;
  #wanted: Point[] = [];
  #stopped = false;
  #timer: ReturnType<typeof setTimeout> | undefined;

  /**
   * @param content Whether the token may read the content layer.
   * @param changed Told of any change, with the hexes from which fog has just lifted.
   */
  constructor(
    private readonly id: string,
    private readonly content: boolean,
    private readonly changed: (lifted: Hex[]) => void,
  ) {}

  /** Follows the map until the returned function is called. */
  follow(): () => void {
    // Where WebSockets are blocked, the map still opens.
    const fallback = setTimeout(this.resync, SOCKET_PATIENCE_MS);
    const unsubscribe = subscribe(
      MapChanged,
      { id: this.id },
      ({ mapChanged }) => {
        clearTimeout(fallback);
        this.#news.push(...mapChanged.chunks);
        this.#needsResync ||= mapChanged.resync;
        void this.#work();
      },
      this.resync,
    );
    const unlisten = onReconnect(() => void this.#work());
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
    void this.#work();
  };

  tileAt = (hex: Hex): MapTile | undefined => this.#tiles.get(hexKey(hex));

  /** The hexes that are worth a look, in the chunks that have been read. */
  get leads(): Hex[] {
    return [...this.#leads.values()].flat();
  }

  get knownChunks(): Point[] {
    return [...this.#known.values()];
  }

  /** Changes whenever a tile in the span may have. */
  revision(span: Span): number {
    return squaresIn(span, CHUNK).reduce((sum, chunk) => sum + (this.#revisions.get(keyOf(chunk)) ?? 0), 0);
  }

  /** Whether the map knows ground in the span that has not been read yet. */
  awaits(span: Span): boolean {
    const unread = (key: string) => this.#known.has(key) && !this.#held.has(key);
    return this.status === 'opening' || squaresIn(span, CHUNK).map(keyOf).some(unread);
  }

  /** Reads the span's chunks, from the middle outwards. */
  want(span: Span): void {
    const [x, y] = [(span.left + span.right) / 2 / CHUNK - 0.5, (span.top + span.bottom) / 2 / CHUNK - 0.5];
    const remoteness = (chunk: Point) => Math.hypot(chunk.x - x, chunk.y - y);
    this.#wanted = squaresIn(span, CHUNK).sort((a, b) => remoteness(a) - remoteness(b));
    if (!this.error && this.#due().length) void this.#work();
  }

  #due(): Point[] {
    return this.#wanted.filter((chunk) => {
      const [known, held] = [this.#known.get(keyOf(chunk)), this.#held.get(keyOf(chunk))];
      return known && !held?.asked && held?.version !== known.version;
    });
  }

  /** One request at a time, so that news is never overtaken by an older answer. */
  async #work(): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    this.changed([]);
    clearTimeout(this.#timer);
    try {
      while (!this.#stopped) {
        this.#news.splice(0).forEach(this.#name);
        const due = this.#due().slice(0, BATCH);
        if (this.#needsResync) await this.#compare();
        else if (due.length) await this.#load(due);
        else break;
      }
      this.error = undefined;
    } catch (error) {
      this.error = asApiError(error);
      // A key's scopes never grow.
      if (this.error.code !== 'FORBIDDEN') this.#timer = setTimeout(() => void this.#work(), RETRY_MS);
    }
    this.busy = false;
    this.changed([]);
  }

  #name = (chunk: ChunkRef): void => {
    this.#known.set(keyOf(chunk), chunk);
    const held = this.#held.get(keyOf(chunk));
    if (held) held.asked = false;
  };

  async #compare(): Promise<void> {
    this.#needsResync = false;
    const { mapView } = await request(KnownChunks, { id: this.id }).catch((error: unknown) => {
      this.#needsResync = true;
      throw error;
    });
    this.status = mapView ? 'open' : 'closed';
    this.#known.clear();
    mapView?.knownChunks.forEach(this.#name);
    this.#atOpening ??= new Set(this.#known.keys());
    for (const [key, chunk] of this.#held) {
      if (this.#known.has(key)) continue;
      this.#replace(chunk, [], []);
      this.#held.delete(key);
    }
    this.changed([]);
  }

  async #load(at: Point[]): Promise<void> {
    const { mapView } = await request(MapChunks, { id: this.id, at, content: this.content });
    if (!mapView) return this.#compare();
    const lifted = at.flatMap((place, index) => {
      const chunk = mapView.chunks[index];
      const tiles = chunk?.tiles ?? [];
      const isNews = this.#held.has(keyOf(place)) || !this.#atOpening?.has(keyOf(place));
      const gained = isNews ? tiles.filter((tile) => !this.tileAt(tile)) : [];
      this.#replace(place, tiles, chunk?.leads ?? []);
      this.#held.set(keyOf(place), { ...place, version: chunk?.version ?? '', asked: true });
      return gained;
    });
    this.changed(lifted);
  }

  #replace(chunk: Point, tiles: readonly MapTile[], leads: readonly Hex[]): void {
    this.#leads.set(keyOf(chunk), leads);
    for (const hex of hexesIn(spanOfSquare(chunk, CHUNK))) this.#tiles.delete(hexKey(hex));
    for (const tile of tiles) if (tile.state !== 'UNKNOWN') this.#tiles.set(hexKey(tile), tile);
    this.#revisions.set(keyOf(chunk), (this.#revisions.get(keyOf(chunk)) ?? 0) + 1);
  }
}
