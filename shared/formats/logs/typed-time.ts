import { readStamp } from './stamp';

export interface TypedTime {
  wallTime: number;
  /** Seconds east of UTC, where the text gave a zone. */
  zoneOffset?: number;
  /** The seconds that it stands for: a date is a whole day, and `14:02` a whole minute. */
  span: number;
}

const DAY = 86_400;
const DATE_ALONE = /^(?:\d{4}-\d\d-\d\d|\d\d\/\d\d(?:\/\d{4})?)$/;
const NO_SECONDS = /([ T]\d\d:\d\d)(?=$|Z|[+-]\d\d)/;

export function formatWallTime(wallTime: number): string {
  return new Date(Math.floor(wallTime) * 1000).toISOString().slice(0, 19).replace('T', ' ');
}

/** Date arithmetic would take 30 February for a day in March. */
function isRealDate(text: string, wallTime: number): boolean {
  const [, month, day] = /^(?:\d{4}-)?(\d\d)[-/](\d\d)/.exec(text) ?? [];
  return !month || formatWallTime(wallTime).slice(5, 10) === `${month}-${day}`;
}

/** Reads ISO 8601, a stamp copied from any log, or a time of day on the date of `near`. */
export function parseTypedTime(typed: string, near: number): TypedTime {
  let text = typed
    .trim()
    .replace(/(^|[ T])(\d:\d\d)/, (_, before: string, clock: string) => `${before}0${clock}`);
  if (/^\d\d:/.test(text)) text = `${formatWallTime(near).slice(0, 10)} ${text}`;
  let span = /:\d\d\.\d/.test(text) ? 1e-6 : 1;
  if (DATE_ALONE.test(text)) [text, span] = [`${text} 00:00:00`, DAY];
  if (NO_SECONDS.test(text)) [text, span] = [text.replace(NO_SECONDS, '$1:00'), 60];

  const stamp = readStamp(text, near + 180 * DAY);
  if (stamp?.length === text.length && stamp.wallTime && isRealDate(text, stamp.wallTime)) {
    return { wallTime: stamp.wallTime, zoneOffset: stamp.zoneOffset, span };
  }
  throw new Error(
    `${JSON.stringify(typed)} is not a time. Write 14:02, 2026-03-09 14:02:11 or 03/09/2026 14:02:11.`,
  );
}
