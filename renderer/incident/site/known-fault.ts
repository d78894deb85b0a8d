import type { KnownFault } from '@shared/api/site-profile';
import { formatTime } from '../../ui/format';

const QUIET_SECONDS = 30 * 86_400;

export function dayAt(epochSeconds: number): string {
  return formatTime(epochSeconds).slice(0, 'YYYY-MM-DD'.length);
}

export function newKnownFault(pattern = '', nodes: string[] = []): KnownFault {
  return { pattern, nodes, ticket: '', expires: dayAt(Date.now() / 1000 + QUIET_SECONDS) };
}
