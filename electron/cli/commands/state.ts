import type { Command } from 'commander';
import colours from 'picocolors';
import type { Cluster } from '@shared/cluster/cluster';
import { groupBy } from '@shared/cluster/collections';
import { disagreements } from '@shared/cluster/diff/disagreements';
import { type JobState, jobStates, type NodeState, nodeStates } from '@shared/cluster/state';
import { count, listOf } from '@shared/cluster/words';
import { withAnalysis } from '../../engine/model/with-analysis';
import { reportUnread, requireRecognised } from '../evidence';
import { columns, print, wrapped } from '../layout';
import { printJson } from '../terminal';

interface Options {
  json?: boolean;
}

function tally<Item>(items: Item[], keyOf: (item: Item) => string): string {
  const counts = [...groupBy(items, keyOf)].map(([key, group]) => `${group.length} ${key}`);
  return counts.length > 0 ? `: ${counts.join(', ')}` : '';
}

function printTable(title: string, header: string[], rows: string[][]): void {
  const [head = '', ...body] = columns([header, ...rows]);
  print(colours.bold(title));
  if (rows.length > 0) print(colours.dim(head), body.join('\n'));
  print('');
}

function nodeRow({ name, state, mauiState, cpus, cpusInUse, jobs }: NodeState): string[] {
  const usage = cpus === undefined ? '-' : `${cpusInUse}/${cpus}`;
  return [name, state ?? '-', mauiState ?? '-', usage, listOf(jobs, 6) || '-'];
}

function jobRow({ id, state, mauiState, owner, queue, nodes }: JobState): string[] {
  return [id, state ?? '-', mauiState ?? '-', owner ?? '-', queue ?? '-', listOf(nodes) || '-'];
}

function printState(cluster: Cluster): void {
  const [nodes, jobs] = [nodeStates(cluster), jobStates(cluster)];
  printTable(
    count(nodes.length, 'node') + tally(nodes, (node) => node.state ?? node.mauiState ?? 'unknown'),
    ['NODE', 'PBSNODES', 'CHECKNODE', 'CPUS', 'JOBS'],
    nodes.map(nodeRow),
  );
  printTable(
    count(jobs.length, 'job') + tally(jobs, (job) => job.state ?? job.mauiState ?? 'unknown'),
    ['JOB', 'QSTAT', 'SHOWQ', 'OWNER', 'QUEUE', 'NODES'],
    jobs.map(jobRow),
  );
  const found = disagreements(cluster);
  print(
    colours.bold(count(found.length, 'disagreement')),
    ...found.map(({ explanation, confidence }) => wrapped(`≠ ${explanation} (${confidence})`, 0)),
  );
}

async function run(paths: string[], options: Options): Promise<void> {
  await withAnalysis(paths, (analysis) => {
    reportUnread(analysis);
    requireRecognised(analysis);
    const cluster = analysis.cluster();
    if (!options.json) return printState(cluster);
    printJson({
      nodes: nodeStates(cluster),
      jobs: jobStates(cluster),
      disagreements: disagreements(cluster),
    });
  });
}

export function addStateCommand(program: Command): void {
  program
    .command('state')
    .summary('list nodes and jobs, and where the tools disagree')
    .argument('<path...>', 'files, folders or archives; - is standard input')
    .option('--json', 'print JSON')
    .addHelpText(
      'after',
      `
Examples:
  qtriage state pbsnodes.txt qstat.txt
  qtriage state incident.tar.gz --json | jq '.disagreements[].explanation'`,
    )
    .action(run);
}
