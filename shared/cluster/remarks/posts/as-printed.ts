// Undoes what a post does to the messages in it. Listings and prompts were mended before this.
import { inEnglish } from '../../../messages/in-english';
import { plainText } from '../../../messages/plain-text';
import { splitAtBreaks, unescaped } from './escapes';
import { splitFromProse } from './other-scripts';
import { restored } from './restore';

export interface Piece {
  text: string;
  /** The post's own words, where `text` has others. */
  written?: string;
}

/** Marks of quotation and of lists. The `#` of a directive goes with them. */
const DECORATION = /^(?:[>#*|•] ?|- |\d{1,3}(?:[.)] | \| | (?=#))|\[(?=[a-z_]+: ))+/;
const EMPHASISED = /^_(\S.*\S)_$/;

function bare(text: string): string {
  return plainText(text).replace(DECORATION, '');
}

/** For a line of a long text, or of a collected output. */
export function plainPiecesOf(line: string): Piece[] {
  return splitAtBreaks(line).map((piece) => ({ text: bare(piece) }));
}

export function piecesAsPrinted(line: string): Piece[] {
  return splitAtBreaks(line).flatMap((part) => {
    const written = plainText(unescaped(part)).replace(EMPHASISED, '$1');
    const english = inEnglish(written);
    return splitFromProse(english).map((piece) => {
      const text = restored(bare(piece));
      if (english !== written) return { text, written: bare(written) };
      return text === bare(piece) ? { text } : { text, written: bare(piece) };
    });
  });
}
