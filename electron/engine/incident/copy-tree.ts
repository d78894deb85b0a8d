import { constants, existsSync } from 'node:fs';
import {
  chmod,
  copyFile,
  open,
  readdir,
  realpath,
  rename,
  rm,
  stat,
  utimes,
} from 'node:fs/promises';
import { randomUUID } from 'node:crypto';
import path from 'node:path';
import type { Work } from '../tasks';
import { dataFolder, FILE_MODE, isInside, makePrivateFolder } from './private-files';

export interface TreeFile {
  /** With forward slashes. Empty when the tree is a single file. */
  relative: string;
  file: string;
  size: number;
  modified: Date;
}

/** The regular files of a tree. A link counts only if it leads to a file inside the tree. */
export async function listTree(tree: string): Promise<TreeFile[]> {
  const root = await realpath(tree);
  const files: TreeFile[] = [];

  async function visit(place: string, relative: string): Promise<void> {
    const file = await realpath(place).catch(() => undefined);
    if (file === undefined || !isInside(root, file) || file === dataFolder()) return;
    const status = await stat(file);
    if (status.isFile()) files.push({ relative, file, size: status.size, modified: status.mtime });
    if (!status.isDirectory() || file !== place) return;
    for (const name of (await readdir(file).catch(ifUnreadable([]))).sort()) {
      await visit(path.join(file, name), path.posix.join(relative, name));
    }
  }

  await visit(root, '');
  return files;
}

/** What we may not read was not evidence either, and the Evidence pane says so. */
function ifUnreadable<Value>(value: Value): (error: NodeJS.ErrnoException) => Value {
  return (error) => {
    if (error.code !== 'EACCES') throw error;
    return value;
  };
}

async function copyPrivately({ file, modified }: TreeFile, target: string): Promise<void> {
  await makePrivateFolder(path.dirname(target));
  await copyFile(file, target, constants.COPYFILE_FICLONE);
  await chmod(target, FILE_MODE);
  // A log with no year in its stamps takes the year from its file's time.
  await utimes(target, modified, modified);
  const copy = await open(target, 'r+');
  await copy.sync().finally(() => copy.close());
}

/** Copies a file or folder. The target appears whole or not at all. */
export async function copyTree(source: string, target: string, work: Work): Promise<void> {
  const partial = path.join(path.dirname(target), `.partial-${randomUUID()}`);
  const files = await listTree(source);
  const total = files.reduce((sum, { size }) => sum + size, 1);
  let copied = 0;
  try {
    if ((await stat(source)).isDirectory()) await makePrivateFolder(partial);
    for (const file of files) {
      work.signal?.throwIfAborted();
      await copyPrivately(file, path.join(partial, file.relative)).catch(ifUnreadable(undefined));
      copied += file.size;
      work.onProgress?.({ detail: file.relative, fraction: copied / total });
    }
    // Another window may have finished the same copy.
    if (!existsSync(target)) await rename(partial, target);
  } finally {
    await rm(partial, { recursive: true, force: true });
  }
}
