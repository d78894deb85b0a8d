import { mendAtSigns } from './at-signs';
import { mendChopping } from './chopping';
import { mendDoubleSpacing } from './double-spacing';
import { mendFences } from './fences';
import { mendFlattenedNodes, reportFlattening } from './flattening';
import { mendHtml } from './html';
import { mendIndentation } from './indentation';
import { markJobValues } from './job-values';
import { haveSameText, type Line, type Mend, type Warn } from './line';
import { mendLostIndentation } from './lost-indentation';
import { mendMailQuoting } from './mail-quoting';
import { mendMargins } from './margins';
import { mendMarkup } from './markup';
import { mendPanes } from './panes';
import { mendPrefixes } from './prefixes';
import { mendQuotedPrintable } from './quoted-printable';
import { mendQuotedStrings } from './quoted-strings';
import { mendRightEdge } from './right-edge';
import { mendTerminalCodes } from './terminal-codes';
import { mendWrapping } from './wrapping';

/** Each of these takes off a layer that was put around the lines, and layers come in any order. */
const LAYERS: Mend[] = [
  mendMailQuoting,
  mendQuotedPrintable,
  mendHtml,
  mendTerminalCodes,
  mendFences,
  mendMarkup,
  mendQuotedStrings,
  mendPanes,
  mendRightEdge,
  mendPrefixes,
  mendMargins,
  mendDoubleSpacing,
];
const MOST_ROUNDS = 3;

/** These need bare lines, since they go by widths and indentation. */
const SHAPES: Mend[] = [
  mendIndentation,
  mendAtSigns,
  mendWrapping,
  mendChopping,
  mendLostIndentation,
  mendFlattenedNodes,
];

const ignore: Warn = () => undefined;

function apply(mends: Mend[], lines: Line[], warn: Warn): Line[] {
  return mends.reduce((mended, mend) => mend(mended, warn), lines);
}

/** Undoes every kind of damage that can be seen in these lines. */
export function mendLines(original: Line[], warn: Warn): Line[] {
  let lines = original;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    // Each layer that comes off may bare more of what a job's owner wrote.
    const before = markJobValues(lines, ignore);
    lines = apply(LAYERS, before, warn);
    if (haveSameText(lines, before)) break;
  }
  const mended = markJobValues(apply(SHAPES, lines, warn), warn);
  reportFlattening(mended, warn);
  return mended;
}
