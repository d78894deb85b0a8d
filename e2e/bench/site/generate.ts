import { appendFileSync, mkdirSync } from 'node:fs';
import path from 'node:path';

const CPUS = 64;
const JOBS_PER_NODE = 4;
const POOLS = 8;
const DATE = 'Mon Mar  2 09:00:00 2026';
const BATCH = 2000;

const nodeName = (index: number) => `node${String(index).padStart(5, '0')}`;

/** Lists one job more than it runs. */
export const PHANTOM_NODE = nodeName(7);

function node(index: number) {
  const ids = Array.from({ length: JOBS_PER_NODE }, (_, slot) => index * JOBS_PER_NODE + slot + 1);
  const slots = Array.from(
    { length: CPUS },
    (_, cpu) => `${ids[cpu % JOBS_PER_NODE]}.head01/${cpu}`,
  );
  if (nodeName(index) === PHANTOM_NODE) slots.push('99999999.head01/64');
  const attributes = {
    Mom: `${nodeName(index)}.cluster.example.org`,
    Port: 15002,
    pbs_version: '23.06.06',
    ntype: 'PBS',
    state: 'job-busy',
    pcpus: CPUS,
    jobs: slots.join(', '),
    'resources_available.arch': 'linux',
    'resources_available.host': nodeName(index),
    'resources_available.mem': '256gb',
    'resources_available.ncpus': CPUS,
    'resources_available.pool': `pool${index % POOLS}`,
    'resources_available.switch': `switch${index >> 6}`,
    'resources_available.vnode': nodeName(index),
    'resources_assigned.mem': `${JOBS_PER_NODE * 16 * 1024 ** 2}kb`,
    'resources_assigned.ncpus': CPUS,
    resv_enable: 'True',
    sharing: 'default_shared',
    last_state_change_time: DATE,
  };
  const lines = Object.entries(attributes).map(([key, value]) => `     ${key} = ${value}\n`);
  return `${nodeName(index)}\n${lines.join('')}\n`;
}

function environment(user: string) {
  const tools = ['compiler/14.2', 'mpi/5.0', 'python/3.13', 'netcdf/4.9', 'hdf5/1.14', 'fftw/3.3'];
  return {
    PBS_O_HOME: `/home/${user}`,
    PBS_O_LANG: 'en_US.UTF-8',
    PBS_O_LOGNAME: user,
    PBS_O_PATH: [...tools, ...tools, ...tools].map((tool) => `/opt/apps/${tool}/bin`).join(':'),
    PBS_O_SHELL: '/bin/bash',
    PBS_O_WORKDIR: `/scratch/${user}/run`,
    PBS_O_SYSTEM: 'Linux',
    PBS_O_QUEUE: 'workq',
    PBS_O_HOST: 'login01.cluster.example.org',
  };
}

/** The queued jobs make some thousands of distinct requests, as a real queue does. */
function job(index: number, running: number) {
  const user = `user${index % 500}`;
  const host = nodeName(Math.floor(index / JOBS_PER_NODE));
  const isRunning = index < running;
  const cpus = isRunning ? CPUS / JOBS_PER_NODE : 1 + (index % 61);
  const select = `${isRunning ? 1 : 1 + (index % 3)}:ncpus=${cpus}:mem=16gb`;
  const place = {
    resources_used: { cpupercent: 1590, cput: '10:00:00', mem: '812340kb', walltime: '00:40:00' },
    exec_host: `${host}/${index % JOBS_PER_NODE}*${cpus}`,
    exec_vnode: `(${host}:ncpus=${cpus}:mem=16777216kb)`,
    stime: DATE,
    session_id: 1000 + index,
  };
  return {
    Job_Name: `run${index}`,
    Job_Owner: `${user}@login01.cluster.example.org`,
    job_state: isRunning ? 'R' : 'Q',
    queue: 'workq',
    server: 'head01',
    Checkpoint: 'u',
    ctime: DATE,
    Error_Path: `login01.cluster.example.org:/scratch/${user}/run/run${index}.e${index + 1}`,
    ...(isRunning && place),
    Hold_Types: 'n',
    Join_Path: 'n',
    Keep_Files: 'n',
    Mail_Points: 'a',
    mtime: DATE,
    Output_Path: `login01.cluster.example.org:/scratch/${user}/run/run${index}.o${index + 1}`,
    Priority: 0,
    qtime: DATE,
    Rerunable: 'True',
    Resource_List: {
      mem: '16gb',
      ncpus: cpus,
      nodect: 1,
      place: 'free',
      select,
      walltime: `${1 + (index % 47)}:00:00`,
    },
    schedselect: `${select}:pool=pool${index % POOLS}`,
    substate: isRunning ? 42 : 10,
    Variable_List: environment(user),
    euser: user,
    egroup: 'users',
    queue_rank: index,
    queue_type: 'E',
    comment: isRunning
      ? `Job run at Mon Mar 02 at 09:00 on ${place.exec_vnode}`
      : 'Not Running: Insufficient amount of resource: ncpus',
    etime: DATE,
    Submit_arguments: `-l select=${select} run.pbs`,
    project: '_pbs_project_default',
  };
}

function asText(id: string, attributes: object) {
  const lines = Object.entries(attributes).flatMap(([key, value]) => {
    if (typeof value !== 'object') return `${key} = ${value}`;
    const members = Object.entries(value);
    if (key === 'Variable_List') return `${key} = ${members.map((pair) => pair.join('=')).join()}`;
    return members.map(([name, member]) => `${key}.${name} = ${member}`);
  });
  const folded = lines.map((line) => `    ${line.match(/.{1,74}/g)!.join('\n\t')}\n`);
  return `Job Id: ${id}\n${folded.join('')}\n`;
}

function writeInBatches(file: string, length: number, record: (index: number) => string) {
  for (let start = 0; start < length; start += BATCH) {
    const count = Math.min(BATCH, length - start);
    appendFileSync(file, Array.from({ length: count }, (_, at) => record(start + at)).join(''));
  }
}

/** A full cluster's `pbsnodes -av`, `qstat -f` and `qstat -Bf`, and the same jobs as JSON. */
export function writeSite(folder: string, nodes: number, jobs: number) {
  const [text, json] = [path.join(folder, 'text'), path.join(folder, 'jobs.json')];
  const running = nodes * JOBS_PER_NODE;
  const id = (index: number) => `${index + 1}.head01`;
  mkdirSync(text, { recursive: true });
  writeInBatches(path.join(text, 'pbsnodes.txt'), nodes, node);
  writeInBatches(path.join(text, 'qstat.txt'), jobs, (index) =>
    asText(id(index), job(index, running)),
  );
  appendFileSync(
    path.join(text, 'server.txt'),
    `Server: head01\n    scheduling = True\n    state_count = Running:${running}\n    max_run = [u:PBS_GENERIC=500]\n`,
  );
  writeInBatches(json, jobs, (index) => {
    const record = `"${id(index)}":${JSON.stringify(job(index, running), null, 1)}`;
    return `${index === 0 ? '{"Jobs":{' : ','}${record}${index === jobs - 1 ? '}}' : ''}\n`;
  });
  return { text, json, lastJob: String(jobs) };
}
