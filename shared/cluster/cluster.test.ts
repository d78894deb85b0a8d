import { describe, expect, it } from 'vitest';
import { job, pbsNode, runningJob, session, withFiles } from '../../e2e/support/evidence-text';
import { compareAttributes, compareLooks } from './diff/compare';
import { disagreements } from './diff/disagreements';
import { nodeDiff } from './diff/node-diff';

const BUSY = pbsNode('n1', { jobs: '5.head/0', 'resources_assigned.ncpus': 4 });
const open = (...exchanges) =>
  withFiles({ 'post.txt': session(...exchanges) }, (analysis) => analysis);
const disputed = async (...exchanges) =>
  disagreements((await open(...exchanges)).cluster()).map(({ about, job }) => job ?? about);

describe('disagreements', () => {
  it('has none when the tools agree', async () => {
    expect(await disputed(['pbsnodes -av', BUSY], ['qstat -f', runningJob('5', 'n1', 4)])).toEqual(
      [],
    );
  });

  it('names a job that a full listing lacks, and the counter that it leaves', async () => {
    expect(await disputed(['pbsnodes -av', BUSY], ['qstat -f', job('6')])).toEqual(['5', 'ncpus']);
  });

  it.each(['qstat -f 6', 'qstat -u ana', 'qstat -f | head -50'])(
    'takes no absence from `%s`',
    async (command) => {
      expect(await disputed(['pbsnodes -av', BUSY], [command, job('6')])).toEqual([]);
    },
  );

  it("takes none from an ordinary user's listing of only their own jobs", async () => {
    const post = session(['pbsnodes -av', BUSY], ['qstat -f', job('6')]).replaceAll(
      'root@',
      'ana@',
    );
    expect(await withFiles({ post }, (analysis) => disagreements(analysis.cluster()))).toEqual([]);
  });

  it('does not take a subjob for a phantom when qstat ran without -t', async () => {
    const node = pbsNode('n1', { jobs: '5[2].head/0', 'resources_assigned.ncpus': 4 });
    expect(
      await disputed(['pbsnodes -av', node], ['qstat -f', job('5[]', { job_state: 'B' })]),
    ).toEqual([]);
  });

  it('does not charge job-wide memory to the node', async () => {
    const node = pbsNode('n1', {
      jobs: '5.head/0',
      'resources_assigned.ncpus': 4,
      'resources_assigned.mem': '0kb',
    });
    const running = runningJob('5', 'n1', 4, { 'Resource_List.mem': '2gb' });
    expect(await disputed(['pbsnodes -av', node], ['qstat -f', running])).toEqual([]);
  });

  it('is at most likely between undated outputs', async () => {
    const analysis = await open(['pbsnodes -av', BUSY], ['qstat -f', job('6')]);
    expect(disagreements(analysis.cluster()).map(({ confidence }) => confidence)).toEqual([
      'likely',
      'likely',
    ]);
  });
});

it('does not take an output that has gone missing for an empty listing', async () => {
  const table = [
    'host\tepoch\texit\tcommand\tstdout\tstderr',
    'head\t1772442000\t0\tpbsnodes -av\thead/nodes\t-',
    'head\t1772442000\t0\tqstat -f\thead/lost\t-',
  ];
  const files = { 'commands.tsv': `${table.join('\n')}\n`, 'head/nodes': BUSY };
  expect(await withFiles(files, (analysis) => disagreements(analysis.cluster()))).toEqual([]);
});

describe('looks', () => {
  const before = [
    ['pbsnodes -av', BUSY],
    ['qstat -f', runningJob('5', 'n1', 4)],
  ];

  it('never compares outputs from either side of a change', async () => {
    const analysis = await open(['pbsnodes -av', BUSY], ['qdel 5', ''], ['qstat -f', job('6')]);
    expect(analysis.looks).toHaveLength(2);
    expect(disagreements(analysis.cluster())).toEqual([]);
  });

  it('starts another when a listing is repeated and differs, and says what changed', async () => {
    const { looks } = await open(...before, ['pbsnodes -av', pbsNode('n1')], ['qstat -f', '']);
    const changes = compareLooks(looks[0].cluster, looks[1].cluster);
    expect(changes.map(({ kind, name, change }) => `${kind} ${name} ${change}`)).toEqual([
      'node n1 changed',
      'job 5 went',
    ]);
  });

  it('stays one when the answer is the same', async () => {
    expect((await open(...before, ...before)).looks).toHaveLength(1);
  });
});

it("prefers a host's vnodes to the sum that pbsnodes -a makes of them", async () => {
  const merged = pbsNode('n1', { state: '<various>', 'resources_available.ncpus': 32 });
  const vnodes =
    pbsNode('n1', { 'resources_available.ncpus': 0 }) + pbsNode('n1[0]') + pbsNode('n1[1]');
  const cluster = (await open(['pbsnodes -a', merged], ['pbsnodes -av', vnodes])).cluster();
  expect([...cluster.nodes.values()].map((node) => node.total('ncpus'))).toEqual([0, 16, 16]);
});

it("sets each tool's view of a node side by side, with its line", async () => {
  const cluster = (
    await open(['pbsnodes -av', BUSY], ['qstat -f', runningJob('5', 'n1', 4)])
  ).cluster();
  const { cells } = nodeDiff(cluster, 'N1.example.org').find(({ about }) => about === 'ncpus');
  expect([cells.pbsnodes.text, cells.qstat.text]).toEqual(['4 of 16', '4']);
  expect(cells.qstat.proof.text).toContain('exec_vnode');
});

it('tells real differences between two nodes from names and units', async () => {
  const other = pbsNode('n2', { 'resources_available.mem': '67108864kb', queue: 'gpu' });
  const { nodes } = (await open(['pbsnodes -av', pbsNode('n1') + other])).cluster();
  const rows = compareAttributes(nodes.get('n1'), nodes.get('n2'));
  expect(
    rows.filter(({ verdict }) => verdict === 'differs').map(({ attribute }) => attribute),
  ).toEqual(['queue']);
});
