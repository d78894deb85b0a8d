import { readdir, readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import type { Provenance } from '@shared/evidence/output';
import type { Work } from '../tasks';
import type { EvidenceFile } from './evidence-file';
import type { EvidenceRoot } from './evidence-root';

export interface GatherOptions extends Work {
  /** A private folder for unpacked copies. The caller removes it. */
  spool: string;
}

/** Roots for paths given together, labelled so that their files' paths cannot collide. */
export function rootsOf(paths: string[]): EvidenceRoot[] {
  return paths.map((each) => ({
    path: each,
    label: paths.length > 1 ? path.basename(each) : undefined,
  }));
}

/** Lists every file under a root, unpacking what is packed. */
export async function gatherEvidence(
  root: EvidenceRoot,
  options: GatherOptions,
): Promise<EvidenceFile[]> {
  options.signal?.throwIfAborted();
  const isFolder = (await stat(root.path)).isDirectory();
  const base = isFolder ? root.path : path.dirname(root.path);
  const names = isFolder ? await readdir(base, { recursive: true }) : [path.basename(root.path)];
  const known = new Map<string, Provenance>();
  const isCapture = names.includes('commands.tsv');
  if (isCapture) {
    const rows = (await readFile(path.join(base, 'commands.tsv'), 'utf8')).split('\n').slice(1);
    for (const row of rows) {
      const [host, epoch, exit, command, stdout = '-', stderr = '-'] = row.split('\t');
      const common = { host, command, capturedAt: Number(epoch), exit: Number(exit) };
      known.set(stdout, { ...common, stream: 'stdout' });
      known.set(stderr, { ...common, stream: 'stderr' });
    }
  }
  const order = [...known.keys()];
  names.sort((a, b) => order.indexOf(a) - order.indexOf(b));
  const files: EvidenceFile[] = [];
  for (const name of names) {
    const file = path.join(base, name);
    const status = await stat(file);
    if (!status.isFile() || name === 'commands.tsv') continue;
    files.push({
      path: path.posix.join(isFolder ? (root.label ?? '') : '', name),
      file,
      size: status.size,
      modifiedAt: status.mtimeMs / 1000,
      capture: root.capture ?? (isCapture ? (root.label ?? '.') : ''),
      provenance: known.get(name) ?? { host: name.includes('/') ? name.split('/')[0] : undefined },
    });
  }
  return files;
}
