import { ATTRIBUTE, LOG_RECORD, TRACEBACK_FRAME, XML } from './landmarks';
import { isBlank, type Line } from './line';
import { isFull, isKnownLine, isTableRow, startsAfresh, widthOf, type Wrap } from './line-breaks';

const NARROWEST = 58;
const USUAL_MAILER = 72;
const WIDEST = { mailer: 100, terminal: 320 };
/** Mailers stop short of this. It is also where qstat folds, in mid-word as a terminal does. */
const NARROWEST_USUAL_TERMINAL = 79;
/** With this many breaks to show a wrap, one line that passes its width is no objection. */
const BREAKS_PER_STRAY = 20;

/** A scheduler's line, followed by something that starts no line. */
interface Break {
  line: Line;
  next: Line;
  after?: Line;
}

function greatestWidth(lines: Line[], strays: number): number {
  // A mailer leaves a word that is too long as it is.
  const breakable = lines.filter(({ text }) => /\S +\S/.test(text));
  const widths = Uint32Array.from(breakable.length > 0 ? breakable : lines, widthOf).sort();
  const width = widths.at(-1 - strays) ?? 0;
  // Lines that were all broken early, before a long word, do not show the width.
  return width < NARROWEST ? USUAL_MAILER : width;
}

function breakAt(lines: Line[], index: number): Break | undefined {
  const [line, next, after] = [lines[index], lines[index + 1], lines[index + 2]];
  if (!line || !next || isBlank(next) || next.inJobValue) return undefined;
  // qstat folds its own values after a comma.
  if (line.text.endsWith(',') && line.text.includes('Variable_List')) return undefined;
  return startsAfresh(next, line, 'terminal') || isTableRow(next)
    ? undefined
    : { line, next, after };
}

function wrapperOf(breaks: Break[], width: number): Wrap['by'] {
  // A mailer breaks every row of a table at one column too, so tables cannot show a narrow terminal.
  const isNarrow = width < NARROWEST_USUAL_TERMINAL;
  const telling = breaks.filter(
    ({ line }) => !isNarrow || LOG_RECORD.test(line.text) || ATTRIBUTE.test(line.text),
  );
  // Records that differ only in their digits break alike, and count as one.
  const kindsFullBy = (by: Wrap['by']): number =>
    new Set(
      telling
        .filter(({ line, next }) => isFull(line, next, { width, by }))
        .map(({ line }) => line.text.replace(/\d/g, '')),
    ).size;
  const exact = kindsFullBy('terminal');
  return (!isNarrow || exact > 3) && exact * 2 >= kindsFullBy('mailer') ? 'terminal' : 'mailer';
}

function breaksAgain({ line, next, after }: Break, wrap: Wrap): boolean {
  if (!after || startsAfresh(after, line, wrap.by)) return false;
  return isFull(line, next, wrap) && isFull(next, after, wrap);
}

/** One break is enough only in a list of attributes or records, which has no other lines. */
function standsAlone({ line, next, after }: Break): boolean {
  if (XML.test(line.text)) return !line.text.endsWith('</Data>');
  const standsBetween = (kind: RegExp): boolean => kind.test(after?.text ?? '');
  if (ATTRIBUTE.test(line.text)) return standsBetween(ATTRIBUTE) || /[=/:]\S/.test(next.text);
  return LOG_RECORD.test(line.text) && standsBetween(LOG_RECORD) && /^\w/.test(next.text);
}

/**
 * Finds how the lines were wrapped, if they were. The sign is that a scheduler's lines never pass
 * some width, and that those which reach it are followed by something that starts no line.
 */
export function findWrap(lines: Line[]): Wrap | undefined {
  const known: Line[] = [];
  const breaks: Break[] = [];
  for (const [index, line] of lines.entries()) {
    if (line.inJobValue || !isKnownLine(line)) continue;
    if (TRACEBACK_FRAME.test(lines[index - 1]?.text ?? '')) continue;
    known.push(line);
    const found = breakAt(lines, index);
    if (found) breaks.push(found);
  }
  if (breaks.length === 0) return undefined;

  const widest = greatestWidth(known, Math.floor(breaks.length / BREAKS_PER_STRAY));
  // The first row of a value may have lost a space in its last column, which the second then shows.
  const lostSpace = ({ line, next }: Break): boolean =>
    ATTRIBUTE.test(line.text) && widthOf(line) === widest && widthOf(next) === widest + 1;
  const width = breaks.some(lostSpace) ? widest + 1 : widest;
  const isTerminal = width > widest && width > WIDEST.mailer;
  const wrap: Wrap = { width, by: isTerminal ? 'terminal' : wrapperOf(breaks, width) };
  const full = breaks.filter(({ line, next }) => isFull(line, next, { width, by: 'mailer' }));
  if (width > WIDEST[wrap.by] || !full[0]) return undefined;
  // A value that fills two rows exactly is no accident, however many other lines run on.
  const isSure = (each: Break): boolean =>
    ATTRIBUTE.test(each.line.text) && breaksAgain(each, wrap);
  if (isTerminal || (wrap.by === 'terminal' && full.some(isSure))) return wrap;
  if (full.length * 2 < breaks.length) return undefined;
  if (full.length > 1 || breaksAgain(full[0], wrap)) return wrap;
  return standsAlone(full[0]) ? { ...wrap, guessedAt: full[0].line } : undefined;
}
