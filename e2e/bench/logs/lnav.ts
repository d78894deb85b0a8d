import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import envPaths from 'env-paths';
import which from 'which';
import { type Cost, measure } from './measure';

const STAMP = String.raw`^(?<timestamp>\d{2}/\d{2}/\d{4} \d{2}:\d{2}:\d{2})`;

const PBS_FORMAT = {
  $schema: 'https://lnav.org/schemas/format-v1.schema.json',
  pbs_log: {
    title: 'PBS daemon and accounting logs',
    regex: {
      daemon: {
        pattern: `${STAMP};(?<event>[0-9a-f]{4});(?<daemon>[^;]*);(?<class>[^;]*);(?<object>[^;]*);(?<body>.*)$`,
      },
      accounting: { pattern: `${STAMP};(?<class>[A-Za-z]);(?<object>[^;]*);(?<body>.*)$` },
    },
    'timestamp-format': ['%m/%d/%Y %H:%M:%S'],
    value: { object: { kind: 'string', identifier: true } },
    sample: [
      { line: '03/09/2026 10:00:00;0008;pbs_mom;Job;12.head01;Terminated' },
      { line: '03/09/2026 10:00:00;Q;12.head01;queue=workq' },
    ],
  },
};

/** The one on the PATH, or else conda-forge's, installed once into the user's cache. */
function findLnav(): string {
  const prefix = path.join(envPaths('qtriage-bench', { suffix: '' }).cache, 'lnav');
  const lnav = which.sync('lnav', { nothrow: true }) ?? path.join(prefix, 'bin/lnav');
  if (existsSync(lnav)) return lnav;
  if (!which.sync('micromamba', { nothrow: true })) {
    throw new Error('Put lnav on the PATH, or micromamba, which then installs it.');
  }
  const install = ['create', '--yes', '--quiet', '--prefix', prefix, '-c', 'conda-forge', 'lnav'];
  execFileSync('micromamba', install, { stdio: ['ignore', 'ignore', 'inherit'] });
  return lnav;
}

export class Lnav {
  readonly version: string;
  private readonly program = findLnav();
  private readonly env: NodeJS.ProcessEnv;
  private readonly command: string[];

  /** `home` is an empty folder, so that no configuration or session of the user's counts. */
  constructor(home: string) {
    mkdirSync(path.join(home, 'formats/pbs'), { recursive: true });
    writeFileSync(path.join(home, 'formats/pbs/format.json'), JSON.stringify(PBS_FORMAT));
    this.env = { ...process.env, HOME: home, XDG_CONFIG_HOME: home };
    this.command = [this.program, '-n', '-I', home];
    this.version = execFileSync(this.program, ['-V'], { env: this.env, encoding: 'utf8' }).trim();
  }

  /** Opens the files, and prints nothing. */
  open(files: string[], runs: number): Cost {
    return measure([...this.command, '-q', ...files], runs, this.env);
  }

  /** Read as plain text, the files would cost lnav less than they should. */
  countRecords(files: string[]): number {
    const query = ['-c', ';SELECT count(*) FROM pbs_log', '-c', ':write-csv-to -'];
    const { output } = measure([...this.command, ...query, ...files], 1, this.env);
    return Number(output.trim().split('\n').at(-1));
  }
}
