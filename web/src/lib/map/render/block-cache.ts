import type { ChunkCache } from '../data/chunk-cache';
import { CHUNK_SIZE, expand, hexesIn, intersect, rangeOfSquare, squaresIn, type HexRange } from '../hexes';
import type { MapTile } from '../types';
import { drawBlock, type RenderOptions } from './draw-block';

const MAX_CACHED_BLOCKS = 600;
/** The time in each frame that may be spent drawing blocks during a pan. */
const FRAME_BUDGET_MS = 3;

export interface Block {
  key: string;
  revision: number;
  /** Path data, by ink. */
  paths: Map<string, string>;
  /** Its tiles that get an icon or a label. */
  tilesWithSymbols: MapTile[];
}

/**
 * A block is a square of hexes that is drawn as one. This caches the blocks of one size and one set of
 * options, each until a tile in or around it changes.
 */
export class BlockCache {
  #blocks = new Map<string, Block>();

  constructor(
    private readonly cache: ChunkCache,
    private readonly world: HexRange,
    private readonly size: number,
    private readonly options: RenderOptions,
  ) {}

  /**
   * The blocks that cover a range. The first call draws them all, because nothing else is left on the screen.
   * Later calls stop drawing when the frame's budget is spent, and then return `unfinished`.
   */
  covering(range: HexRange): { blocks: Block[]; unfinished: boolean } {
    const deadline = performance.now() + (this.#blocks.size ? FRAME_BUDGET_MS : Infinity);
    const blocks = [];
    let [drew, unfinished] = [false, false];
    for (const square of squaresIn(intersect(range, this.world), this.size)) {
      const key = `${this.size}:${square.x},${square.y}`;
      const blockRange = intersect(rangeOfSquare(square, this.size), this.world);
      const revision = this.cache.revision(expand(blockRange, 1));
      let block = this.#blocks.get(key);
      // Wait for chunks that are still loading, or the block would be drawn as fog and then drawn again.
      const loading = this.size <= CHUNK_SIZE && this.cache.isLoading(blockRange);
      if (block?.revision !== revision && !loading) {
        if (drew && performance.now() > deadline) unfinished = true;
        else [block, drew] = [this.#draw(key, blockRange, revision), true];
      }
      if (block) blocks.push(this.#touch(block));
    }
    return { blocks, unfinished };
  }

  #draw(key: string, range: HexRange, revision: number): Block {
    const hexes = hexesIn(range);
    return {
      key,
      revision,
      paths: drawBlock(hexes, this.cache.tileAt, this.options).paths,
      tilesWithSymbols: hexes
        .flatMap((hex) => this.cache.tileAt(hex) ?? [])
        .filter(
          (tile) =>
            tile.site ||
            tile.warnings?.length ||
            (this.options.wild && (tile.resources?.length || tile.creatures?.length)),
        ),
    };
  }

  /**
   * Marks a block as recently used, and evicts the least recently used: a `Map` iterates in insertion order.
   */
  #touch(block: Block): Block {
    this.#blocks.delete(block.key);
    this.#blocks.set(block.key, block);
    if (this.#blocks.size > MAX_CACHED_BLOCKS) this.#blocks.delete(this.#blocks.keys().next().value!);
    return block;
  }
}
