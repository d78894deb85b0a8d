import { groupBy, sum, unique } from '@shared/base/collections';
import { bareJobId } from '@shared/formats/job-id';
import { DAY } from '@shared/formats/values/time';
import { plainText } from '@shared/messages/plain-text';
import { besideFindings } from '@shared/patterns/observations/beside-findings';
import { dialectOfText, jobsIn, nodeIn } from '@shared/cluster/remarks/frames';
import type { Observations } from '@shared/patterns/observations/observation';
import { observe } from '@shared/patterns/observations/observe';
import type { Quote } from '@shared/cluster/remarks/quote';
import { type Counts, trendOf } from '@shared/patterns/observations/trends';
import type { Context } from '@shared/patterns/pattern';
import { quotesOfRuleLog } from '@shared/patterns/rules/quotes';
import type { Lane } from '../logs/store/lanes';
import type { LogClocks } from '../logs/store/log-clocks';
import { countTemplates, type Example, type LaneTemplates } from '../logs/store/templates';
import type { Analysis } from './analysis';
import { explainedLinesOf } from './explained-lines';
import { soughtMessages } from './rules/in-force';

/** Counting templates costs several times what the patterns' scan does, so it has a bound. */
const MOST_BYTES = 48 * 1024 ** 2;
/** Logs this small in all, that no collection fetched, were picked out by someone. */
const PICKED_BYTES = 64 * 1024;
const OF_A_NODE = ['mom', 'kernel', 'syslog'];

const known = new WeakMap<Promise<Context>, Promise<Observations>>();

function isPicked(lanes: Lane[]): boolean {
  const logs = lanes.flatMap(({ spans }) => spans.map(({ log }) => log));
  return sum(logs.map(({ size }) => size)) <= PICKED_BYTES && !logs.some((log) => log.isCaptured);
}

/** Lines that stood amid other text are read there, and accounting holds no messages. */
function isWorthCounting({ kind, spans }: Lane, picked: boolean): boolean {
  if (spans.some(({ log }) => log.excerpt)) return false;
  return picked || (kind !== 'accounting' && kind !== 'mixed');
}

export function countsOf({ lane, recent, earlier }: LaneTemplates): Omit<Counts, 'template'> {
  const from = lane.spans[0]?.firstStamp?.wallTime ?? NaN;
  const to = lane.spans.at(-1)?.lastStamp?.wallTime ?? NaN;
  return {
    earlierDays: (to - from) / DAY - 1,
    recentShare: recent.read / recent.bytes,
    earlierShare: earlier.read / earlier.bytes,
  };
}

function subjectsOf(examples: Example[]): Pick<Quote, 'jobs' | 'nodes'> {
  const records = examples.map(({ record }) => record);
  return {
    jobs: unique(records.map(({ object, text }) => bareJobId(object) ?? jobsIn(text)[0])),
    nodes: unique(
      records.map(({ objectClass, object, text }) =>
        objectClass === 'Node' ? object : nodeIn(text),
      ),
    ).filter((name) => !name.includes('_')),
  };
}

function quotesOf(all: LaneTemplates[], clocks: LogClocks, picked: boolean): Quote[] {
  const timeOf = ({ span, offset, record }: Example): number =>
    clocks.timeOf(span, offset, record.wallTime);
  const byKind = groupBy(all, ({ lane }) => lane.kind);
  const hostsWith = groupBy(
    all.flatMap(({ lane, templates }) => templates.map(({ text }) => `${lane.kind} ${text}`)),
    (key) => key,
  );

  return all.flatMap((counted) => {
    const { lane, templates } = counted;
    const span = lane.spans.at(-1);
    const logEndsAt = span && clocks.timeOf(span, span.end, span.lastStamp?.wallTime ?? NaN);
    const peers = OF_A_NODE.includes(lane.kind) ? (byKind.get(lane.kind)?.length ?? 0) : 0;
    return templates.map((template): Quote => {
      const [first] = template.examples;
      const last = template.examples.at(-1) ?? first;
      const isAlone = hostsWith.get(`${lane.kind} ${template.text}`)?.length === 1;
      return {
        ...subjectsOf([...template.examples].reverse()),
        text: plainText(last.text),
        following: [],
        frame: 'log',
        isPicked: picked,
        dialect: last.record.dialect ?? dialectOfText(last.text),
        host: last.record.host ?? lane.host,
        isOfNode: OF_A_NODE.includes(last.record.kind),
        count: template.recent + template.earlier,
        firstAt: timeOf(first) || undefined,
        lastAt: timeOf(last) || undefined,
        logEndsAt,
        trend: trendOf({ ...countsOf(counted), template }, isAlone ? peers - 1 : 0),
        proofs: () => (picked ? template.examples : unique([last, first])).map((e) => e.proof()),
      };
    });
  });
}

/** A site's messages are counted by the scan, so that each has all its lines and no others. */
async function countBesideRules(
  lanes: Lane[],
  analysis: Analysis,
  look?: string,
): Promise<LaneTemplates[]> {
  const scanned = soughtMessages().size > 0 ? await analysis.context(look) : undefined;
  return countTemplates(lanes, MOST_BYTES, analysis.work, scanned?.ruleLog?.places);
}

async function readLogs(analysis: Analysis, look?: string): Promise<[Quote[], LaneTemplates[]]> {
  const store = analysis.storeOf(look);
  const picked = isPicked(store.lanes);
  const lanes = store.lanes.filter((lane) => isWorthCounting(lane, picked));
  const [context, counted] = await Promise.all([
    analysis.context(look),
    countBesideRules(lanes, analysis, look),
  ]);
  const ofTemplates = quotesOf(counted, await store.clocks(), picked);
  return [[...quotesOfRuleLog(context, picked), ...ofTemplates], counted];
}

/** A quote for each kind of line in the logs. */
export async function loggedQuotesOf(analysis: Analysis): Promise<Quote[]> {
  const [quotes] = await readLogs(analysis);
  return quotes;
}

async function observeLook(analysis: Analysis, look?: string): Promise<Observations> {
  const [quotes, counted] = await readLogs(analysis, look);
  const context = await analysis.context(look);
  const all = observe(context, quotes);

  const parts = counted.flatMap(({ recent, earlier }) => [recent, earlier]);
  const [bytes, of] = [sum(parts.map(({ read }) => read)), sum(parts.map((part) => part.bytes))];
  const diagnosis = await analysis.diagnosis(look);
  return {
    ...besideFindings(all, diagnosis, context.cluster),
    explainedLines: explainedLinesOf(analysis.read, context.cluster, diagnosis.findings, all),
    searched: bytes < of ? { bytes, of } : undefined,
  };
}

/** What no finding accounts for. It is worked out apart from the findings, which never wait for it. */
export function observationsOf(analysis: Analysis, look?: string): Promise<Observations> {
  const context = analysis.context(look);
  const observed =
    known.get(context) ??
    observeLook(analysis, look).catch((error: unknown) => {
      // Work that was cancelled starts again when it is next asked for.
      known.delete(context);
      throw error;
    });
  known.set(context, observed);
  return observed;
}
