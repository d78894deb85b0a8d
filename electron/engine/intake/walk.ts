import { realpathSync, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { type FoundFile, unreadable } from './evidence-file';
import { isLeftOut, isSecret } from './left-out';
import { type Allowance, LimitError } from './limits';
import { problemOf } from './problems';

/** Opening a pipe or a device could wait for ever, so only regular files are taken. */
export function fileAt(file: string, shownAs: string): FoundFile {
  const status = statSync(file);
  if (!status.isFile()) return unreadable(shownAs, 'is a pipe or a device, not a file');
  return { path: shownAs, file, size: status.size, modifiedAt: status.mtimeMs / 1000 };
}

/** A link to a folder gives nothing, since the walk reaches that folder by its own name. */
function followLink(root: string, link: string, shownAs: string): FoundFile[] {
  const target = realpathSync(link);
  if (!path.join(target, path.sep).startsWith(path.join(root, path.sep))) {
    return [unreadable(shownAs, 'is a link that leads out of the folder')];
  }
  return isSecret(target) || statSync(target).isDirectory() ? [] : [fileAt(target, shownAs)];
}

/** Every file under a folder, by its path from there. `root` is a real path, with no links. */
export async function* walk(
  root: string,
  allowance: Allowance,
  folder = '',
): AsyncGenerator<FoundFile> {
  for (const entry of await readdir(path.join(root, folder), { withFileTypes: true })) {
    allowance.countEntry();
    const name = path.posix.join(folder, entry.name);
    const place = path.join(root, name);
    if (isLeftOut(entry.isDirectory() ? `${name}/` : name)) continue;
    try {
      if (entry.isDirectory()) yield* walk(root, allowance, name);
      else if (entry.isSymbolicLink()) yield* followLink(root, place, name);
      else yield fileAt(place, name);
    } catch (error) {
      if (error instanceof LimitError) throw error;
      yield unreadable(name, problemOf(error));
    }
  }
}
