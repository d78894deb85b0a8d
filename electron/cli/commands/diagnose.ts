import type { Command } from 'commander';
import type { SourceSummary } from '@shared/api/model';
import { count } from '@shared/base/words';
import { checklistFor } from '@shared/patterns/checklist';
import { costSentences } from '@shared/patterns/cost';
import type { Diagnosis, Finding } from '@shared/patterns/finding';
import {
  fullMeaning,
  type Observation,
  type Observations,
} from '@shared/patterns/observations/observation';
import { unreadSentences } from '@shared/patterns/observations/unread';
import type { Context } from '@shared/patterns/pattern';
import type { Step } from '@shared/patterns/step';
import { observationsOf } from '../../engine/model/observations';
import { withAnalysis } from '../../engine/model/with-analysis';
import { colours } from '../colours';
import {
  type Explained,
  findingLines,
  notCheckedLines,
  observationLines,
  readingLines,
} from '../diagnosis-text';
import { checkEvidence, requireRecognised } from '../evidence';
import { oneLine, print, wrapped } from '../layout';
import { quotedSources } from '../quoted-sources';
import { printJson } from '../terminal';

const RUNS_SHOWN = 3;
const OBSERVATIONS_IN_FULL = 3;
const OBSERVATIONS_SHOWN = 6;
/** Named only where nothing else has said what to run. */
const GENERAL_COMMANDS = 2;

interface Options {
  json?: boolean;
  checklist?: boolean;
  all?: boolean;
}

interface Result extends Diagnosis, Observations {
  sources: SourceSummary[];
}

function stepLines(step: Step, indent: number): string[] {
  const margin = ' '.repeat(indent + 4);
  const commands = step.runs.slice(0, RUNS_SHOWN).flatMap(({ node, on, command }) => {
    const [first, ...rest] = command.split('\n').map(oneLine);
    const prompt = colours.dim(`${oneLine(node ?? on)}#`);
    return [`${prompt} ${first}`, ...rest].map((line) => margin + line);
  });
  const reasons = [step.why, step.warning ?? [], step.cost ? costSentences(step.cost) : []].flat();
  const more = step.runs.length - RUNS_SHOWN;
  const outcome = step.withheld ?? step.answer?.says;
  return [
    wrapped(`[${step.answer ? 'x' : ' '}] ${step.title} (${step.risk})`, indent),
    wrapped(outcome ?? reasons.join(' '), indent + 4),
    ...(outcome ? [] : commands),
    ...(more > 0 && !outcome ? [`${margin}and ${more} more like these`] : []),
  ];
}

function printFindings(
  { findings, explanations }: Result,
  context: Context,
  options: Options,
  explained: Explained,
): void {
  const depthOf = ({ causedBy }: Finding): number => {
    const cause = findings.find(({ id }) => id === causedBy);
    return cause ? depthOf(cause) + 1 : 0;
  };
  for (const finding of findings) {
    const said = explanations[finding.id] ?? [];
    const depth = depthOf(finding);
    const steps = options.checklist ? checklistFor(finding, context, findings).steps : [];
    print(
      ...findingLines(finding, depth, said, explained),
      ...steps.flatMap((step) => stepLines(step, depth * 4 + 2)),
      '',
    );
  }
  if (findings.length > 0 && !options.checklist) {
    print(colours.dim('Add --checklist for the steps to take.'), '');
  }
}

/** They are an aside where there are findings, or where nothing is wrong. */
function printObservations(
  result: Result,
  { cluster }: Context,
  options: Options,
  explained: Explained,
): void {
  const { findings, observations, worthReading } = result;
  const isAside = findings.length > 0 || worthReading === 0;
  // Beside a lone finding, the rest of a paste may still hold the cause.
  const isSlight = isAside && (cluster.clock.capturedAt !== undefined || findings.length !== 1);
  const shown = observations.slice(0, options.all ? Infinity : OBSERVATIONS_SHOWN);
  if (shown.length > 0 && isAside) print(colours.bold('Also seen:'));
  shown.forEach((observation, index) => {
    const matters = index < OBSERVATIONS_IN_FULL && (!isSlight || observation.level !== 'info');
    print(...observationLines(observation, options.all ?? matters, explained), '');
  });
  const more = observations.length - shown.length;
  if (more > 0) print(colours.dim(`Add --all for ${count(more, 'more observation')}.`), '');
}

/** "No findings" never stands alone when an error was seen or something went unread. */
function verdictOf({ worthReading, isAnyKnown, explainedLines, sources }: Result): string {
  if (worthReading > 0) {
    const things = `${count(worthReading, 'thing is', 'things are')} worth reading:`;
    return isAnyKnown ? things : `No known failure was found, but ${things}`;
  }
  return unreadSentences(sources, { explainedLines }).length === 0
    ? 'No findings in what could be checked.'
    : 'No findings in what could be checked, but some of the evidence was not understood.';
}

function printResult(result: Result, context: Context, options: Options): void {
  const { findings, history, notChecked, sources, observations, worthReading } = result;
  if (findings.length === 0) print(verdictOf(result), '');
  const explained: Explained = new Set();
  printFindings(result, context, options, explained);
  printObservations(result, context, options, explained);
  if (history.length > 0) {
    print(colours.bold('Over by now:'), ...history.map(({ summary }) => wrapped(summary, 2)), '');
  }
  const hasLead =
    findings.length > 0 || (worthReading > 0 && observations.some(({ next }) => next.length > 0));
  const commands = options.all ? Infinity : hasLead ? 0 : GENERAL_COMMANDS;
  print(...readingLines(sources, result), ...notCheckedLines(notChecked, commands));
}

function observationAsJson(observation: Observation): object {
  const { id, level, title, seen, next, nodes, jobs, evidence, isOver, family } = observation;
  const summary = `${title} ${seen}`;
  const meaning = fullMeaning(observation) || null;
  const { count: times } = observation;
  return { id, level, summary, meaning, next, nodes, jobs, count: times, evidence, isOver, family };
}

/** A finding shows the messages that explain it, and has their lines among its evidence. */
function findingAsJson(finding: Finding, explaining: Observation[] = []): object {
  const { id, pattern, title, severity, confidence, summary, evidence } = finding;
  const places = new Set(evidence.map(({ source, line }) => `${source}:${line}`));
  const more = explaining
    .flatMap((each) => each.evidence)
    .filter(({ source, line }) => !places.has(`${source}:${line}`));
  const explainedBy = explaining.map(observationAsJson);
  const head = { id, pattern, title, severity, confidence, summary, explainedBy };
  return { ...head, ...finding, evidence: [...evidence, ...more] };
}

function asJson(result: Result): object {
  const { findings, observations, explanations, history, notChecked, sources, searched } = result;
  return {
    findings: findings.map((finding) => findingAsJson(finding, explanations[finding.id])),
    observations: observations.map(observationAsJson),
    history,
    notChecked,
    sources,
    searched,
  };
}

async function run(paths: string[], options: Options): Promise<void> {
  await withAnalysis(paths, async (analysis) => {
    const [found, observed] = await Promise.all([analysis.diagnosis(), observationsOf(analysis)]);
    const result: Result = { ...found, ...observed, sources: analysis.sources() };
    checkEvidence(analysis, await quotedSources(analysis));
    if (options.json) printJson(asJson(result));
    if (result.findings.length + result.observations.length === 0) requireRecognised(analysis);
    if (!options.json) printResult(result, await analysis.context(), options);
    process.exitCode = result.findings.some(({ severity }) => severity !== 'info') ? 1 : 0;
  });
}

export function addDiagnoseCommand(program: Command): void {
  program
    .command('diagnose')
    .summary('say what is wrong, with the lines that prove it')
    .argument('<path...>', 'files, folders or archives; - is standard input')
    .option('--checklist', "show each finding's checklist")
    .option('--all', 'show every observation, and every command that would settle a check')
    .option('--json', 'print JSON')
    .addHelpText(
      'after',
      `
Exit status: 0 if no finding is above info, 1 if one is, 2 if nothing could be checked,
or if none is and a named path could not be read. Observations never change it.

Examples:
  qtriage diagnose incident.tar.gz --checklist
  (pbsnodes -av; qstat -tf) | qtriage diagnose -
  qtriage diagnose snapshot_20260105_09_30_00.tgz --json | jq '.findings[].pattern'`,
    )
    .action(run);
}
