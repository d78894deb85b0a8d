import { type BlockIndex, indexBlock, type IndexOptions } from './index-block';
import { LiteralFinder } from './literal-finder';
import { readBytes } from './log-bytes';
import { BLOCK_BYTES, type BlockRange } from './log-span';
import { type BlockHits, scanBlock } from './scan-block';

/** What a thread can do with a block. It reuses one buffer, which spares the collector. */
export class BlockWork {
  private readonly buffer = Buffer.allocUnsafeSlow(BLOCK_BYTES + (1 << 16));
  private finder?: LiteralFinder;

  index(range: BlockRange, options: IndexOptions): BlockIndex {
    return indexBlock(this.read(range), options);
  }

  scan(range: BlockRange, literals: string[]): BlockHits {
    this.finder ??= new LiteralFinder(literals);
    return scanBlock(this.read(range), this.finder);
  }

  /** The bytes last until the next call. */
  read({ file, from, to }: BlockRange): Buffer {
    return readBytes(file, from, to, this.buffer);
  }
}
