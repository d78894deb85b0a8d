import { spawnSync } from 'node:child_process';

export interface Cost {
  seconds: number;
  cpuSeconds: number;
  /** The peak resident size of the largest process. */
  megabytes: number;
  output: string;
}

export function median(values: number[]): number {
  return [...values].sort((a, b) => a - b)[values.length >> 1]!;
}

function runOnce(command: string[], env: NodeJS.ProcessEnv): Cost {
  const started = performance.now();
  const run = spawnSync('time', ['-f', '%U %S %M', ...command], {
    env,
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  });
  const seconds = (performance.now() - started) / 1000;
  // Status 1 is how diagnose says that it found something.
  if (run.status !== 0 && run.status !== 1) {
    throw new Error(`${command[0]} failed: ${run.error?.message ?? run.stderr}`);
  }
  const [user, system, kilobytes] = run.stderr.trim().split('\n').at(-1)!.split(' ').map(Number);
  return { seconds, cpuSeconds: user! + system!, megabytes: kilobytes! / 1024, output: run.stdout };
}

/** The run whose time is the median. */
export function measure(command: string[], runs: number, env = process.env): Cost {
  const costs = Array.from({ length: runs }, () => runOnce(command, env));
  return costs.find(({ seconds }) => seconds === median(costs.map((cost) => cost.seconds)))!;
}
