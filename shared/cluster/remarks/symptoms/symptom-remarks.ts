// Many reports quote no error. Their own words still say where to look.
import { commentOn, type Paste } from '../pastes';
import type { Quote } from '../quote';
import type { Remark } from '../remarks';
import { TOLD_IN_OTHER_LANGUAGES } from './in-other-languages';
import { OF_CLUSTER } from './of-cluster';
import { OF_ENVIRONMENT } from './of-environment';
import { OF_JOBS } from './of-jobs';
import { OF_MPI } from './of-mpi';
import { OF_PLACEMENT } from './of-placement';
import { OF_PROGRAMS } from './of-programs';
import { OF_SURROUNDINGS } from './of-surroundings';
import { OF_TOOLS } from './of-tools';
import { OF_USAGE } from './of-usage';
import type { Symptom } from './symptom';

/** The more particular come first. */
const SYMPTOMS = Object.entries({
  ...OF_TOOLS,
  ...OF_ENVIRONMENT,
  ...OF_PROGRAMS,
  ...OF_MPI,
  ...OF_PLACEMENT,
  ...OF_SURROUNDINGS,
  ...OF_USAGE,
  ...OF_JOBS,
  ...OF_CLUSTER,
}).map(([name, symptom]): [string, Symptom] => [
  name,
  { ...symptom, told: [...symptom.told, ...(TOLD_IN_OTHER_LANGUAGES[name] ?? [])] },
]);
const MOST_SYMPTOMS = 2;

/** The symptoms of which a status in a listing says the same, or more. */
const SETTLED_BY: Partial<Record<string, string[]>> = {
  'status:nothing-runs': ['stays-queued'],
  'status:idle-beside-queue': ['stays-queued'],
  'status:waits-for-a-time': ['in-state-w'],
  'status:moved': ['moved-to-another-server'],
  'status:few-slots': ['node-cpus-miscounted', 'one-job-at-a-time'],
  'status:no-slot-count': ['node-cpus-miscounted', 'one-job-at-a-time'],
  'status:packed-on-fewer-nodes': ['node-file-short'],
};

/** A sentence may be wrapped, but must start on the quote's own line. */
function tells({ text, following }: Quote, { told, unless }: Symptom): boolean {
  if (unless?.test(text)) return false;
  const [next = ''] = following;
  const passage = /[\w,]$/.test(text) && /^[a-z]+ /.test(next) ? `${text} ${next}` : text;
  return told.some((words) => (words.exec(passage)?.index ?? Infinity) < text.length);
}

function namesCause({ key, message, explanation }: Remark): boolean {
  if (!message) return /^(?:request|refusal):/.test(key);
  return !message.isEffect && message.level !== 'harmless' && explanation.causes.length > 0;
}

/** A negative exit status is the scheduler's own word on how the job ended. */
function saysMore({ key, explanation }: Remark): boolean {
  const { level, causes } = explanation;
  return level !== 'info' || causes.length > 0 || key.startsWith('exit-status:-');
}

/** `others` are all that is said of the paste besides. A known cause makes a guess needless. */
export function symptomRemarks(paste: Paste, others: Remark[]): Remark[] {
  if (others.some(namesCause)) return [];
  const settled = others.flatMap(({ key }) => SETTLED_BY[key] ?? []);
  const told = SYMPTOMS.flatMap(([name, symptom]) => {
    const isAbout = !settled.includes(name) && (symptom.about?.test(paste.text) ?? true);
    const quote = isAbout && paste.quotes.find((each) => tells(each, symptom));
    return quote ? { name, symptom, quote } : [];
  });
  const hasBetter = told.some(({ symptom }) => !symptom.isLastResort) || others.some(saysMore);
  return told
    .filter(({ symptom }) => !(symptom.isLastResort && hasBetter))
    .slice(0, MOST_SYMPTOMS)
    .map(({ name, symptom, quote }) => commentOn(quote, `symptom:${name}`, symptom, paste));
}
