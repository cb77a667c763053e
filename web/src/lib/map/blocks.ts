import type { ChunkStore } from './chunks';
import { drawBlock, type Look } from './draw/block';
import { CHUNK, hexesIn, overlap, spanOfSquare, squaresIn, widen, type Span } from './hexes';
import type { MapTile } from './types';

const KEPT = 600;
/** How much of a frame a pan may spend on drawing. */
const SLICE_MS = 3;

export interface Block {
  key: string;
  revision: number;
  /** Path data, by ink. */
  paths: Map<string, string>;
  /** Its tiles that get an icon or a label. */
  notable: MapTile[];
}

/** Drawn blocks of one size and look, each kept until a tile in or around it changes. */
export class Blocks {
  #drawn = new Map<string, Block>();

  constructor(
    private readonly store: ChunkStore,
    private readonly world: Span,
    private readonly size: number,
    private readonly look: Look,
  ) {}

  /**
   * The blocks over a span. The first call draws them all, since they replace another size or look.
   * Later ones stop drawing when their slice of the frame is spent, and are then `unfinished`.
   */
  covering(span: Span): { blocks: Block[]; unfinished: boolean } {
    const deadline = performance.now() + (this.#drawn.size ? SLICE_MS : Infinity);
    const blocks = [];
    let [drew, unfinished] = [false, false];
    for (const square of squaresIn(overlap(span, this.world), this.size)) {
      const key = `${this.size}:${square.x},${square.y}`;
      const own = overlap(spanOfSquare(square, this.size), this.world);
      const revision = this.store.revision(widen(own, 1));
      let block = this.#drawn.get(key);
      // Ground that is on its way would be drawn as fog, only to be drawn again.
      const awaited = this.size <= CHUNK && this.store.awaits(own);
      if (block?.revision !== revision && !awaited) {
        if (drew && performance.now() > deadline) unfinished = true;
        else [block, drew] = [this.#draw(key, own, revision), true];
      }
      if (block) blocks.push(this.#keep(block));
    }
    return { blocks, unfinished };
  }

  #draw(key: string, span: Span, revision: number): Block {
    const hexes = hexesIn(span);
    return {
      key,
      revision,
      paths: drawBlock(hexes, this.store.tileAt, this.look).paths,
      notable: hexes
        .flatMap((hex) => this.store.tileAt(hex) ?? [])
        .filter((tile) => tile.site || tile.warnings?.length),
    };
  }

  /** A map keeps the order of insertion, so its first key is the one least lately used. */
  #keep(block: Block): Block {
    this.#drawn.delete(block.key);
    this.#drawn.set(block.key, block);
    if (this.#drawn.size > KEPT) this.#drawn.delete(this.#drawn.keys().next().value!);
    return block;
  }
}
