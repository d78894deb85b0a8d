import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { split } from 'shlex';

export interface Row {
  host: string;
  epoch: number;
  exit: string;
  command: string;
  /** Absolute paths, or `-`. */
  stdout: string;
  stderr: string;
}

/** The fullest listing first. */
const JOB_LISTINGS = ['qstat -xtf', 'qstat -tf', 'qstat -f -t', 'qstat -xf', 'qstat -f'];

export function readRows(capture: string): Row[] {
  const inCapture = (file: string) => (file === '-' ? file : path.resolve(capture, file));
  const lines = readFileSync(path.join(capture, 'commands.tsv'), 'utf8').trimEnd().split('\n');
  return lines.slice(1).map((line) => {
    const [host, epoch, exit, command, stdout, stderr] = line.split('\t');
    return {
      host,
      epoch: Number(epoch),
      exit,
      command,
      stdout: inCapture(stdout),
      stderr: inCapture(stderr),
    };
  });
}

/** A row of an answer table. The program looks it up by its name and its unquoted arguments. */
export function answerLine({ host, command, exit, stdout, stderr }: Omit<Row, 'epoch'>): string {
  const [program, ...words] = split(command.replace(/^timeout \d+ /, ''));
  const key = [path.basename(program), ...words].join(' ');
  return `${[host, key, exit, stdout, stderr].join('\t')}\n`;
}

/** Lays out one capture's answers, jobs and clocks as replay-program.sh reads them. */
export function writeScenario(capture: string, folder: string): void {
  const rows = readRows(capture);
  mkdirSync(path.join(folder, 'clocks'), { recursive: true });
  writeFileSync(path.join(folder, 'answers.tsv'), rows.map(answerLine).join(''));
  writeClocks(rows, folder);
  writeJobs(rows, path.join(folder, 'jobs'));
}

function textOf(row: Row | undefined): string {
  return row && existsSync(row.stdout) ? readFileSync(row.stdout, 'latin1') : '';
}

/** The replayed clock runs on from the capture's last command. */
function writeClocks(rows: Row[], folder: string): void {
  const last = Math.max(...rows.map(({ epoch }) => epoch));
  writeFileSync(path.join(folder, 'clock'), `${last - Math.floor(Date.now() / 1000)}\n`);
  for (const row of rows.filter(({ command }) => command === 'date +%s')) {
    const zone = rows.find(({ host, command }) => host === row.host && command === 'date +%z');
    const [, sign, hours, minutes] = /([+-])(\d\d)(\d\d)/.exec(textOf(zone)) ?? ['', '+', 0, 0];
    // POSIX counts the offset westwards.
    const tz = `LOC${sign === '+' ? '-' : '+'}${hours}:${minutes}`;
    const skew = Number(textOf(row)) - row.epoch;
    writeFileSync(path.join(folder, 'clocks', row.host), `${skew} ${tz}\n`);
  }
}

function writeJobs(rows: Row[], folder: string): void {
  const listing = JOB_LISTINGS.map((wanted) =>
    rows.findLast(({ command, exit }) => command === wanted && exit === '0'),
  ).find(Boolean);
  if (!listing) return;

  const jobs = textOf(listing)
    .split(/(?<=\n\n)(?=Job Id: )/)
    .filter(Boolean)
    .map((text) => ({
      text,
      id: /^Job Id: ([^.\s]+)/.exec(text)![1],
      finished: /^ {4}job_state = (.)$/m.exec(text)?.[1] === 'F',
    }));
  const finished = new Set(jobs.filter((job) => job.finished).map(({ id }) => id));
  mkdirSync(folder);
  const index = jobs.map(({ text, id }, number) => {
    writeFileSync(path.join(folder, String(number)), text, 'latin1');
    const parent = id.replace(/\[\d+\]/, '[]');
    const kind = parent === id ? 'job' : 'subjob';
    return `${number} ${id} ${kind} ${finished.has(parent) ? 'finished' : 'live'}\n`;
  });
  writeFileSync(path.join(folder, 'index'), index.join(''));
}
