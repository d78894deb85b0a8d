import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { sniffLog } from '@shared/formats/logs/sniff';
import type { LogFile } from '../../electron/engine/logs/log-file';

export const SEEN_AT = Date.UTC(2026, 11, 31) / 1000;

export function scratchFolder(): string {
  const folder = mkdtempSync(path.join(tmpdir(), 'qtriage-logs-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Writes a log whose path starts with its host, and describes it as the analysis would. */
export function logFile(
  name: string,
  lines: string[] | string,
  more: Partial<LogFile> = {},
): LogFile {
  const text = typeof lines === 'string' ? lines : `${lines.join('\n')}\n`;
  const file = path.join(scratchFolder(), name);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, text);
  return {
    path: name,
    file,
    size: Buffer.byteLength(text),
    kind: sniffLog(text.slice(0, 65_536))!.kind,
    host: name.split('/')[0],
    capture: '',
    seenAt: SEEN_AT,
    ...more,
  };
}

export function serverLine(time: string, object: string, text: string): string {
  return `${dated(time)};0008;Server@head01;Job;${object};${text}`;
}

export function momLine(time: string, object: string, text: string): string {
  return `${dated(time)};0008;pbs_mom;Job;${object};${text}`;
}

function dated(time: string): string {
  return time.includes('/') ? time : `12/25/2026 ${time}`;
}
