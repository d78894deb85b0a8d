import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';

const nodeName = (index: number) => `node${String(index + 1).padStart(5, '0')}`;

function node(index: number) {
  const isDown = index % 97 === 96;
  return `${nodeName(index)}
     Mom = ${nodeName(index)}
     ntype = PBS
     state = ${isDown ? 'down' : 'free'}
${isDown ? '' : `     jobs = ${index + 1}.head01/0\n`}     resources_available.ncpus = 32
     resources_assigned.ncpus = ${isDown ? 0 : 1}

`;
}

function job(index: number, nodes: number) {
  const isRunning = index < nodes && index % 97 !== 96;
  const place = `    exec_host = ${nodeName(index)}/0\n    exec_vnode = (${nodeName(index)}:ncpus=1)`;
  const comment =
    '    comment = Not Running: Insufficient amount of resource: ngpus (R: 1 A: 0 T: 0)';
  return `Job Id: ${index + 1}.head01
    Job_Name = run${index % 1000}
    Job_Owner = user${index % 300}@head01
    job_state = ${isRunning ? 'R' : 'Q'}
    queue = ${index % 5 === 0 ? 'long' : 'workq'}
    Resource_List.ncpus = 1
${isRunning ? place : comment}

`;
}

/** Writes the two listings of a site in which every 97th node is down and each other runs a job. */
export function writeLargeSite(folder: string, nodes: number, jobs: number) {
  const listing = (length: number, record: (index: number) => string) =>
    Array.from({ length }, (_, index) => record(index)).join('');
  mkdirSync(folder, { recursive: true });
  writeFileSync(path.join(folder, 'pbsnodes.txt'), listing(nodes, node));
  writeFileSync(
    path.join(folder, 'qstat.txt'),
    listing(jobs, (index) => job(index, nodes)),
  );
  return folder;
}
