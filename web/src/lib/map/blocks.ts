import type { ChunkStore } from './chunks';
import { drawBlock, type Look } from './draw/block';
import { hexesIn, overlap, spanOfSquare, squaresIn, widen, type Span } from './hexes';
import type { MapTile } from './types';

const KEPT = 600;
const PREPARE_MS = 8;

export interface Block {
  key: string;
  revision: number;
  /** Path data, by ink. */
  paths: Map<string, string>;
  /** Its tiles that get an icon or a label. */
  notable: MapTile[];
}

/** Drawn blocks in one look, each kept until a tile in or around it changes. */
export class Blocks {
  #drawn = new Map<string, Block>();

  constructor(
    private readonly store: ChunkStore,
    private readonly world: Span,
    private readonly look: Look,
  ) {}

  covering(span: Span, size: number): Block[] {
    return this.#squares(span, size).map((square) => this.#block(...square));
  }

  /** Draws the blocks around a span one at a time, so that a pan finds them ready. Returns how to stop. */
  prepare(span: Span, size: number): () => void {
    const waiting = this.#squares(widen(span, size), size).filter(([key]) => !this.#drawn.has(key));
    const timer = setInterval(() => {
      const next = waiting.pop();
      if (next) this.#block(...next);
      else clearInterval(timer);
    }, PREPARE_MS);
    return () => clearInterval(timer);
  }

  #squares(span: Span, size: number): [key: string, span: Span][] {
    return squaresIn(overlap(span, this.world), size).map((square) => [
      `${size}:${square.x},${square.y}`,
      overlap(spanOfSquare(square, size), this.world),
    ]);
  }

  #block(key: string, span: Span): Block {
    const revision = this.store.revision(widen(span, 1));
    let block = this.#drawn.get(key);
    if (block?.revision !== revision) {
      const hexes = hexesIn(span);
      const sheet = drawBlock(hexes, this.store.tileAt, this.look);
      block = {
        key,
        revision,
        paths: sheet.paths,
        notable: hexes
          .flatMap((hex) => this.store.tileAt(hex) ?? [])
          .filter((tile) => tile.site || tile.warnings?.length),
      };
    }
    // A map keeps the order of insertion, so its first key is the one least lately used.
    this.#drawn.delete(key);
    this.#drawn.set(key, block);
    if (this.#drawn.size > KEPT) this.#drawn.delete(this.#drawn.keys().next().value!);
    return block;
  }
}
