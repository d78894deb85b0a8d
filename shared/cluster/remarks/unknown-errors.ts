// Reads a line that holds no known message, with what the text around it adds.
import { parseLogLine } from '../../formats/logs/parse-line';
import type { Software } from '../../messages/codes/codes';
import { codeOfFailedClient } from '../../messages/compose';
import { formOfLogged, formOfPrinted, speakerOf } from '../../messages/error-forms';
import { explainForm, type Explanation } from '../../messages/explain';
import { frameOf } from './frames';
import { withCausesInAJob } from './in-a-job';
import type { Quote } from './quote';
import { isReasonOfFailedSubmission, isShoutedRefusal, soundsLikeRefusal } from './site-refusals';

/** Mail programs wrap at about 72 columns, so a much shorter line was not wrapped. */
const SHORTEST_WRAPPED = 55;

/** A tool may show the command on one line, and its exit status or its refusal on another. */
function withCommand({ command, text, frame, paste = '' }: Quote): string {
  if (speakerOf(text)) return text;
  if (/pbs|qsub/i.test(paste) && isShoutedRefusal(text)) return `qsub: ${text}`;
  if (isReasonOfFailedSubmission(text, paste)) return `qsub: ${text}`;
  if (!command) return text;
  if (codeOfFailedClient(`${command} ${text}`) !== undefined) return `${command} ${text}`;
  return command === 'qsub' && frame === 'output' && soundsLikeRefusal(text)
    ? `qsub: ${text}`
    : text;
}

/** How many of the following lines finish a log's line that stops in mid-phrase. */
function wrappedLinesOf({ text, following, frame, isPicked }: Quote): number {
  if (frame !== 'log' || !isPicked || text.length < SHORTEST_WRAPPED) return 0;
  let whole = text;
  for (const [index, line] of following.entries()) {
    const isOpen = whole.lastIndexOf('(') > whole.lastIndexOf(')') || whole.endsWith(',');
    const goesOn = isOpen ? line !== '' : /^[a-z_]+=/.test(line);
    if (!goesOn || parseLogLine(line, 0) || frameOf(line) === 'log') return index;
    whole += ` ${line}`;
  }
  return following.length;
}

/** An error that only its form shows, and how many of the following lines belong to it. */
export function unknownErrorIn(
  quote: Quote,
  software: Software,
): [Explanation, number] | undefined {
  if (quote.isForeign) return undefined;
  const wrapped = wrappedLinesOf(quote);
  const text = [withCommand(quote), ...quote.following.slice(0, wrapped)].join(' ');
  // A journal also holds what a service's commands printed.
  const isLogged = quote.frame === 'log' && !(quote.isPicked && / q[a-z]+: /.test(text));
  const form = isLogged ? formOfLogged(text) : formOfPrinted(text);
  if (!form || (quote.frame === 'prose' && !form.isMarked)) return undefined;
  // A filter's bare refusal is followed by its reason.
  const more = text.startsWith('qsub: ') && text !== quote.text ? quote.following.length : wrapped;
  const reasoned =
    more > wrapped && !form.causes
      ? formOfPrinted([text, ...quote.following].join(' '))
      : undefined;
  const best = reasoned?.causes ? reasoned : form;
  return [withCausesInAJob(explainForm(best, text, software), quote), more];
}
