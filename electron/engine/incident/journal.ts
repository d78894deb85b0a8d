import { open, readFile } from 'node:fs/promises';
import path from 'node:path';
import pLimit from 'p-limit';
import { z } from 'zod';
import { type JournalEntry, type JournalEvent, journalEvent } from '@shared/api/journal';
import { FILE_MODE } from './private-files';

export const JOURNAL_FILE = 'journal.jsonl';

const journalEntry = z.intersection(journalEvent, z.object({ at: z.number() }));

/** A line that a kill or a full disk cut short was never shown as saved, so it is passed over. */
function parseLine(line: string): JournalEntry[] {
  try {
    return [journalEntry.parse(JSON.parse(line))];
  } catch {
    return [];
  }
}

export async function readJournal(folder: string): Promise<JournalEntry[]> {
  try {
    const text = await readFile(path.join(folder, JOURNAL_FILE), 'utf8');
    return text.split('\n').filter(Boolean).flatMap(parseLine);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return [];
    throw error;
  }
}

export function formatJournal(entries: JournalEntry[]): string {
  return entries.map((entry) => `${JSON.stringify(entry)}\n`).join('');
}

/** An incident's append-only record. Several processes may write to it at once. */
export class Journal {
  entries: JournalEntry[] = [];
  private readonly inTurn = pLimit(1);

  constructor(private readonly folder: string) {}

  /** Returns once the entry is on the disk. */
  append(event: JournalEvent): Promise<void> {
    const entry = { at: Date.now() / 1000, ...event };
    return this.inTurn(async () => {
      await this.write(formatJournal([entry]));
      this.entries = await readJournal(this.folder);
    });
  }

  /** Takes in what another window wrote. Says whether there was anything. */
  catchUp(): Promise<boolean> {
    return this.inTurn(async () => {
      const known = this.entries.length;
      this.entries = await readJournal(this.folder);
      return this.entries.length !== known;
    });
  }

  private async write(line: string): Promise<void> {
    const file = await open(path.join(this.folder, JOURNAL_FILE), 'a+', FILE_MODE);
    try {
      const { size } = await file.stat();
      const last = await file.read(Buffer.alloc(1), 0, 1, Math.max(0, size - 1));
      const isTorn = size > 0 && last.buffer.toString() !== '\n';
      // One write in append mode, which the system does not mix with another window's.
      const bytes = Buffer.from(isTorn ? `\n${line}` : line);
      const { bytesWritten } = await file.write(bytes);
      if (bytesWritten < bytes.length) throw new Error('no space left on device');
      await file.datasync();
    } finally {
      await file.close();
    }
  }
}
