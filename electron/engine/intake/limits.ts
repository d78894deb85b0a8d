const MIB = 2 ** 20;
const GIB = 2 ** 30;

/** Well above what real sites bring. docs/evidence.md lists them. */
export const LIMITS = {
  /** One file, once unpacked. */
  fileBytes: 16 * GIB,
  /** Everything unpacked from one path. */
  unpackedBytes: 64 * GIB,
  /** Unpacked bytes for each packed one. Daemon logs reach about 50. */
  expansion: 500,
  /** A packed file may always grow to this, however repetitive it is. */
  freeExpansionBytes: 128 * MIB,
  /** What a decompressor may hold in memory. It is also the zstd tool's default limit. */
  windowBytes: 128 * MIB,
  /** Packed files inside packed files. A snapshot of several hosts, mailed as a zip, has 3. */
  nesting: 6,
  /** Files, folders and links under one path. */
  entries: 200_000,
  /** XML and JSON are exempt, since Torque prints every job on one line. */
  lineBytes: 16 * MIB,
};

export type Limits = typeof LIMITS;

export class LimitError extends Error {}

/** Nothing that came out of a file which grows like this is worth keeping. */
export class BombError extends LimitError {}

export function inUnits(bytes: number): string {
  if (bytes >= GIB) return `${bytes / GIB} GiB`;
  return bytes >= MIB ? `${bytes / MIB} MiB` : `${bytes} bytes`;
}

/** What one path may still use of the limits. */
export class Allowance {
  private entries = 0;
  private unpacked = 0;
  private expansionLeft = Infinity;

  constructor(readonly limits: Limits) {}

  countEntry(): void {
    if (++this.entries <= this.limits.entries) return;
    throw new LimitError(`holds more than the limit of ${this.limits.entries} entries`);
  }

  /** All that comes out of this file is counted together, however deeply it was packed. */
  startUnpacking(packedBytes: number): void {
    const { expansion, freeExpansionBytes } = this.limits;
    this.expansionLeft = Math.max(freeExpansionBytes, packedBytes * expansion);
  }

  countUnpacked(bytes: number): void {
    const { expansion, unpackedBytes } = this.limits;
    this.unpacked += bytes;
    this.expansionLeft -= bytes;
    if (this.expansionLeft < 0) {
      throw new BombError(`unpacks to more than the limit of ${expansion} times its size`);
    }
    if (this.unpacked > unpackedBytes) {
      throw new LimitError(`unpacks to more than the limit of ${inUnits(unpackedBytes)}`);
    }
  }

  checkSize(bytes: number): void {
    if (bytes <= this.limits.fileBytes) return;
    throw new LimitError(`is larger than the limit of ${inUnits(this.limits.fileBytes)}`);
  }

  checkNesting(depth: number): void {
    if (depth < this.limits.nesting) return;
    throw new LimitError(`is packed deeper than the limit of ${this.limits.nesting} levels`);
  }
}
