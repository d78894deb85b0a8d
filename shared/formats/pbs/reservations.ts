import type { Format } from '../cursor';
import { fieldsAt } from '../entry';
import { tableFormat } from '../table';

const STATES: Record<string, string> = {
  CO: 'RESV_CONFIRMED',
  RN: 'RESV_RUNNING',
  UN: 'RESV_UNCONFIRMED',
  DG: 'RESV_DEGRADED',
};

const reservationTable = tableFormat({
  format: 'pbs_rstat',
  kind: 'reservation',
  dialect: 'pbs',
  header: /^Resv ID Queue User State Start/,
  row: /^(?<name>[RSM]\d\S*) (?<queue>\S+) (?<user>\S+) (?<state>[A-Z]{2}) (?<start>[^/]+) \/ (?<duration>\d+) \/ (?<end>.+)$/,
  attributes: (cells) => ({
    queue: cells.queue,
    Reserve_Owner: cells.user,
    reserve_state: STATES[cells.state ?? ''] ?? cells.state,
    reserve_start: cells.start,
    reserve_duration: cells.duration,
    reserve_end: cells.end,
  }),
});

const reservationName: Format = (cursor) => {
  const name = /^Resv ID: (\S+)$/.exec(cursor.head)?.[1];
  if (!name) return undefined;
  const block = cursor.startBlock('pbs_rstat -B');
  block.add('reservation', name, cursor.offset, fieldsAt(cursor.offset, {}));
  cursor.advance();
  return block;
};

export const reservationFormats: Format[] = [reservationTable, reservationName];
