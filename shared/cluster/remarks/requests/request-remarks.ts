// Holds a pasted `#PBS` line or command against what the scheduler accepts.
import { unique } from '../../../base/collections';
import type { Dialect } from '../../../formats/dialect';
import { dialectOfMessage } from '../../../messages/explain';
import { dialectOfText } from '../frames';
import { commentOn, type Paste } from '../pastes';
import type { Remark } from '../remarks';
import type { Setting } from './check';
import { OPTION_CHECKS } from './option-checks';
import { type Request, requestsIn, resourcesOf } from './request';
import { RESOURCE_CHECKS } from './resource-checks';
import { SURPRISES } from './surprises';

const CHECKS = Object.entries({ ...OPTION_CHECKS, ...RESOURCE_CHECKS, ...SURPRISES });

/** Some checks read the whole paste for each request. */
const MOST_REQUESTS = 200;

const REFUSAL =
  /\bq(?:sub|stat): (?!waiting|job )|usage: ?q(?:sub|stat)|\b(?:invalid|illegal|unknown) option|\b(?:submi\w+|qsub)\b.{0,40}\b(?:fail|error)|\bfail\w* to submit/i;
const COMPLAINT =
  /\b(?:fail\w*|errors?|problems?|invalid|illegal|reject\w*|cannot|unable|stuck|wrong|not (?:work|run|start|support|recogni|reali[sz]|accept)\w*)\b|\wn't\b|Error\b/i;

/** A wrong request need not fail. Its job may only wait, as words or a listing show. */
const WAITING =
  /\b(?:wait(?:s|ing)|queued|never|forever|hangs?|idle|deferred|(?:sit|stay|remain)\w* in)\b|job_state = Q|\s(?:0|--) +Q\s/i;

/** A name in the text is not believed against a message that only the other scheduler prints. */
function dialectOf({ text, remarks }: Paste): Dialect | undefined {
  const named = dialectOfText(text.replaceAll('select=', ''));
  const printed = unique(remarks.map(({ message }) => message && dialectOfMessage(message)));
  return named && printed.length > 0 && !printed.includes(named) ? undefined : named;
}

function settingOf(paste: Paste, requests: Request[]): Setting {
  const said = new Set(paste.remarks.map(({ key }) => key));
  const isRefused =
    REFUSAL.test(paste.text) ||
    paste.remarks.some(({ message }) => message?.family === 'submission-refused');
  return {
    paste,
    dialect: dialectOf(paste),
    resources: new Set(requests.flatMap(resourcesOf).map(([name]) => name)),
    isRefused,
    hasFailed: isRefused || said.size > 0 || COMPLAINT.test(paste.text),
    isWaiting: WAITING.test(paste.text),
    says: (...ids) => ids.some((id) => said.has(id)),
  };
}

/** The options that a site's refusal names may be the ones that it wants, and are nobody's request. */
function ownRequestsIn({ quotes, remarks }: Paste): Request[] {
  const refusals = new Set(
    remarks.filter(({ key }) => key.startsWith('refusal:')).map(({ quote }) => quote),
  );
  return requestsIn(quotes).filter(({ form, quote }) => form !== 'mention' || !refusals.has(quote));
}

export function requestRemarks(paste: Paste): Remark[] {
  // The scheduler's rules would recommend forms that this site may be the one to refuse.
  if (paste.remarks.some(({ key }) => key === 'refusal:option')) return [];
  const requests = ownRequestsIn(paste).slice(0, MOST_REQUESTS);
  if (requests.length === 0) return [];
  const setting = settingOf(paste, requests);
  return CHECKS.flatMap(([name, check]) => {
    // Each kind of mistake is said once, of the first request that has it.
    for (const request of requests) {
      const comment = check(request, setting);
      if (comment) return commentOn(request.quote, `request:${name}`, comment, paste);
    }
    return [];
  });
}
