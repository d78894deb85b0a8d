import { closeSync, mkdirSync, openSync, writeSync } from 'node:fs';
import path from 'node:path';

const START = Date.UTC(2026, 2, 9) / 1000;
const DAYS = 2;
const FIRST_JOB = 4_100_000;
/** What one job adds to all the logs, on average. */
const BYTES_PER_JOB = 8485;
const NODES = ['node01', 'node02'];
const USERS = ['alice', 'bob', 'carol', 'dana', 'erik', 'farah'];
const NAMES = ['wrf_conus', 'md_equil', 'blast', 'train_gpu', 'post', 'cfd_mesh'];

export interface GeneratedLogs {
  files: string[];
  bytes: number;
  lines: number;
  /** A job from the middle, and the number of lines that mention it. */
  job: string;
  jobLines: number;
}

/** Park and Miller's generator: the same seed gives the same logs on every machine. */
function randomFrom(seed: number): (below: number) => number {
  return (below) => (seed = (seed * 48_271) % 2_147_483_647) % below;
}

class Logs {
  readonly files = new Map<string, { descriptor: number; pending: string }>();
  bytes = 0;
  lines = 0;
  jobLines = 0;
  private stamp = '';
  private day = '';

  constructor(
    private readonly folder: string,
    private readonly job: string,
  ) {}

  setTime(time: number) {
    const iso = new Date(time * 1000).toISOString();
    this.day = iso.slice(0, 10).replaceAll('-', '');
    this.stamp = `${iso.slice(5, 7)}/${iso.slice(8, 10)}/${iso.slice(0, 4)} ${iso.slice(11, 19)}`;
  }

  write(host: string, logFolder: string, records: string[]) {
    const name = `${this.folder}/${host}/var/spool/pbs/${logFolder}/${this.day}`;
    if (!this.files.has(name)) {
      mkdirSync(path.dirname(name), { recursive: true });
      this.files.set(name, { descriptor: openSync(name, 'w'), pending: '' });
    }
    const file = this.files.get(name)!;
    for (const record of records) {
      file.pending += `${this.stamp};${record}\n`;
      if (record.includes(this.job)) this.jobLines++;
    }
    this.lines += records.length;
    if (file.pending.length > 1 << 16) this.flush(file);
  }

  close() {
    for (const file of this.files.values()) {
      this.flush(file);
      closeSync(file.descriptor);
    }
  }

  private flush(file: { descriptor: number; pending: string }) {
    this.bytes += writeSync(file.descriptor, file.pending);
    file.pending = '';
  }
}

type Random = ReturnType<typeof randomFrom>;

function makeJob(number: number, time: number, random: Random) {
  const ncpus = 2 ** random(6);
  const node = NODES[random(NODES.length)]!;
  const [user, name] = [USERS[random(USERS.length)], NAMES[random(NAMES.length)]];
  const vnode = `(${node}:ncpus=${ncpus}:mem=${ncpus * 4_194_304}kb)`;
  const attributes =
    `user=${user} group=hpc project=_pbs_project_default jobname=${name} queue=workq ` +
    `ctime=${time} qtime=${time} etime=${time} Resource_List.mem=${ncpus * 4}gb ` +
    `Resource_List.ncpus=${ncpus} Resource_List.nodect=1 Resource_List.walltime=04:00:00`;
  const exit = random(25) === 0 ? 1 : 0;
  return { id: `${number}.head01`, node, user, name, vnode, attributes, exit, pid: random(99_999) };
}

type Job = ReturnType<typeof makeJob>;

function requests(from: string, types: number[], random: Random) {
  const text = (type: number) => `Type ${type} request received from ${from}, sock=${random(40)}`;
  return types.map((type) => `0100;Server@head01;Req;;${text(type)}`);
}

function momRequests(types: number[]) {
  const text = (type: number) => `Type ${type} request received from root@10.20.0.10:15001, sock=1`;
  return types.map((type) => `0100;pbs_mom;Req;;${text(type)}`);
}

function submit(logs: Logs, { id, user, name, attributes }: Job, random: Random) {
  const owner = `${user}@login01`;
  logs.write('head01', 'server_logs', [
    ...requests(owner, [0, 95, 21, 1, 3, 5], random),
    `0100;Server@head01;Job;${id};enqueuing into workq, state Q hop 1`,
    `0008;Server@head01;Job;${id};Job Queued at request of ${owner}, owner = ${owner}, job name = ${name}, queue = workq`,
    ...requests(`${USERS[random(USERS.length)]}@login02`, [0, 95, 21, 19, 0, 95, 21, 19], random),
  ]);
  logs.write('head01', 'server_priv/accounting', [`Q;${id};${attributes}`]);
}

function start(logs: Logs, job: Job, waiting: Job[], random: Random) {
  const { id, node, vnode } = job;
  logs.write('head01', 'sched_logs', [
    '0080;pbs_sched;Req;;Starting Scheduling Cycle',
    `0080;pbs_sched;Job;${id};Considering job to run`,
    `0040;pbs_sched;Job;${id};Job run`,
    ...waiting.flatMap((each) => [
      `0080;pbs_sched;Job;${each.id};Considering job to run`,
      `0040;pbs_sched;Job;${each.id};Insufficient amount of resource: ncpus (R: 32 A: ${random(32)} T: 256)`,
    ]),
    '0080;pbs_sched;Req;;Leaving Scheduling Cycle',
  ]);
  logs.write('head01', 'server_logs', [
    ...requests('Scheduler@head01', [21, 81, 71, 58, 20, 51, 23, 96], random),
    `0008;Server@head01;Job;${id};Job Run at request of Scheduler@head01 on exec_vnode ${vnode}`,
  ]);
  const placed = `exec_host=${node}/0 exec_vnode=${vnode}`;
  logs.write('head01', 'server_priv/accounting', [`S;${id};${job.attributes} ${placed}`]);
  logs.write(node, 'mom_logs', [
    ...momRequests([1, 3, 5]),
    ...['cpu,cpuacct', 'cpuset', 'memory', 'devices'].map(
      (group) =>
        `0100;pbs_python;Hook;pbs_python;create_job: Creating directory /sys/fs/cgroup/${group}/pbs_jobs.service/jobid/${id}/`,
    ),
    `0100;pbs_python;Hook;pbs_python;Hook ended: pbs_cgroups, job ID ${id}, event_type 64 (elapsed time: 0.${random(9999)})`,
    `0008;pbs_mom;Job;${id};Started, pid = ${job.pid}`,
  ]);
}

function finish(logs: Logs, { id, node, exit, attributes }: Job, random: Random) {
  const cput = `00:${10 + random(50)}:${10 + random(50)}`;
  const memory = `${random(9_000_000)}kb`;
  const used = `Exit_status=${exit} resources_used.cpupercent=${random(800)} resources_used.cput=${cput} resources_used.mem=${memory} resources_used.walltime=${cput}`;
  const own = (event: string, text: string) => `${event};pbs_mom;Job;${id};${text}`;
  logs.write(node, 'mom_logs', [
    own('0080', 'task 00000001 terminated'),
    own('0008', 'Terminated'),
    own('0100', `task 00000001 cput=${cput}`),
    own('0008', 'kill_job'),
    own('0100', `${node} cput=${cput} mem=${memory}`),
    own('0100', 'Obit sent'),
    ...momRequests([54, 6]),
    own('0080', 'copy file request received'),
    random(5000) === 0
      ? own(
          '0004',
          'Unable to copy file 1.OU\n>>> error from copy\n/bin/cp: No such file or directory',
        )
      : own('0100', 'Staged 2/2 items out over 0:00:00'),
    own('0080', 'delete job request received'),
    own('0008', 'kill_job'),
  ]);
  logs.write('head01', 'server_logs', [
    `0080;Server@head01;Job;${id};Obit received momhop:1 serverhop:1 state:R substate:42`,
    `0010;Server@head01;Job;${id};${used}`,
    `0100;Server@head01;Job;${id};dequeuing from workq, state E`,
  ]);
  logs.write('head01', 'server_priv/accounting', [`E;${id};${attributes} ${used}`]);
}

/** Two days of a busy OpenPBS cluster in ten files: server, scheduler, accounting and two MoMs. */
export function generateLogs(folder: string, bytes: number, seed = 1): GeneratedLogs {
  const random = randomFrom(seed);
  const count = Math.round(bytes / BYTES_PER_JOB);
  const job = String(FIRST_JOB + (count >> 1));
  const logs = new Logs(folder, `${job}.head01`);
  const waiting: Job[] = [];
  const running: Job[] = [];
  for (let index = 0; index < count; index++) {
    const time = START + Math.floor((index * DAYS * 86_400) / count);
    logs.setTime(time);
    waiting.push(makeJob(FIRST_JOB + index, time, random));
    submit(logs, waiting.at(-1)!, random);
    if (waiting.length > 12) {
      running.push(waiting.shift()!);
      start(logs, running.at(-1)!, waiting, random);
    }
    if (running.length > 64) finish(logs, running.splice(random(16), 1)[0]!, random);
  }
  logs.close();
  const { lines, jobLines } = logs;
  return { files: [...logs.files.keys()], bytes: logs.bytes, lines, job, jobLines };
}
