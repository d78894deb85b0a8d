import type { EvidenceFile, FoundFile } from '../evidence-file';
import { readBytes } from '../sniff';

/** The files of a folder or archive that has a known layout. */
export interface Folder {
  /** What their paths start with: '' or a path that ends in a slash. */
  prefix: string;
  /** By their paths from this folder, in natural order. */
  files: Map<string, FoundFile>;
  /** An empty file, to stand for output that was never saved. */
  emptyFile: string;
}

export interface Layout {
  /** Matches a file that only this layout has. The first group is the folder's prefix. */
  marker: RegExp;
  describe(folder: Folder): EvidenceFile[];
}

/** The start of one of the folder's files, or '' if it has no such file. */
export function textOf({ files }: Folder, name: string, length = 64 * 1024): string {
  const found = files.get(name);
  return found?.file ? readBytes(found.file, Math.min(found.size, length)).toString() : '';
}

export function captureName(prefix: string): string {
  return prefix.slice(0, -1) || '.';
}
