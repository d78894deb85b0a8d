// Key echo and throughput beside plain ssh, through a jump host on loopback, and echo while a
// gigabyte of logs is indexed. QTRIAGE_BENCH_MB=100 makes it a tenth of the size.
import { mkdtempSync, writeFileSync } from 'node:fs';
import { TRANSPORTS, type Transport } from '@shared/api/ssh';
import { type SshSite, startSshd } from '../cluster/sshd';
import { connectTo } from '../cluster/sshd-journey';
import { App } from '../support/app';
import { HOST } from '../support/hosts';
import { generateLogs } from './logs/generate';
import { median } from './logs/measure';
import { prepareToOpen } from './open-folder';
import * as screen from './terminal/on-screen';
import { inEngine, plainSsh, type UndrawnTerminal } from './terminal/undrawn';

const SCALE = Number(process.env.QTRIAGE_BENCH_MB ?? 1000) / 1000;
const KEYS = 200;
const LINE = '12/25/2026 10:15:02.123456;0008;Server@head01;Job;14.head01;Job Run at request\n';
const LINES = Math.round(250_000 * SCALE);
const MEGABYTES = (LINE.length * LINES) / 1e6;
const SLOWEST_ECHO_MS = 50;
const CLIENT_NAMES = { ssh2: 'ssh2', openssh: 'OpenSSH' };

interface Figures {
  echo: number[];
  catMs: number;
}

function p95(values: number[]) {
  return [...values].sort((a, b) => a - b)[Math.ceil(values.length * 0.95) - 1] ?? Infinity;
}

async function medianOfThree(measure: () => Promise<number>) {
  return median([await measure(), await measure(), await measure()]);
}

async function measureUndrawn(terminal: UndrawnTerminal): Promise<Figures> {
  const echo = await terminal.echoTimes(KEYS);
  const catMs = await medianOfThree(() => terminal.time('cat server.log\r'));
  await terminal.close();
  return { echo, catMs };
}

async function measureApp(site: SshSite, transport: Transport, logs: string) {
  const options = { args: ['-F', site.config] };
  const app = new App(mkdtempSync(site.file('app-')), options);
  try {
    await app.start(options);
    const { page, host } = app;
    await prepareToOpen(host);
    await connectTo(page, site.host, CLIENT_NAMES[transport]);
    await screen.startStopwatch(page);
    return {
      echo: await screen.echoTimes(page, (count) => count === KEYS),
      catMs: await medianOfThree(() => screen.timeCommand(page, 'cat server.log')),
      interruptMs: await medianOfThree(() => screen.timeInterrupt(page)),
      busyEcho: await screen.echoTimesWhileIndexing(app, logs, KEYS),
    };
  } finally {
    await app.quit();
  }
}

function printRow(name: string, { echo, catMs }: Figures, plain: Figures) {
  const cells = [
    `${median(echo).toFixed(1)} ms`,
    `${p95(echo).toFixed(1)} ms`,
    `${(median(echo) / median(plain.echo)).toFixed(1)}×`,
    `${((MEGABYTES * 1000) / catMs).toFixed(1)} MB/s`,
    `${(plain.catMs / catMs).toFixed(2)}×`,
  ];
  console.log(`| ${name} | ${cells.join(' | ')} |`);
}

async function compare(site: SshSite) {
  writeFileSync(`${site.home}/server.log`, LINE.repeat(LINES));
  const { bytes } = generateLogs(site.file('logs'), 1e9 * SCALE);

  console.log(
    `| Terminal | Echo, median | p95 | To ssh | cat of ${MEGABYTES.toFixed(0)} MB | To ssh |`,
  );
  console.log('|---|--:|--:|--:|--:|--:|');
  const plain = await measureUndrawn(await plainSsh(site));
  printRow('Plain ssh, not drawn', plain, plain);

  const busyRows = [];
  for (const transport of TRANSPORTS) {
    const name = CLIENT_NAMES[transport];
    printRow(`${name}, not drawn`, await measureUndrawn(await inEngine(site, transport)), plain);
    const { busyEcho, interruptMs, ...idle } = await measureApp(site, transport, site.file('logs'));
    printRow(`${name}, on screen (${HOST})`, idle, plain);

    const busy = `${p95(busyEcho).toFixed(1)} ms (${busyEcho.length} keys)`;
    const growth = `${(p95(busyEcho) / p95(idle.echo)).toFixed(1)}×`;
    busyRows.push([name, `${interruptMs.toFixed(0)} ms`, busy, growth, `${SLOWEST_ECHO_MS} ms`]);
    if (p95(busyEcho) >= SLOWEST_ECHO_MS) process.exitCode = 1;
  }

  const indexing = `Echo p95 while ${(bytes / 1e9).toFixed(1)} GB is indexed`;
  console.log(`\n| On screen | Ctrl-C during yes | ${indexing} | To idle | Must be under |`);
  console.log('|---|--:|--:|--:|--:|');
  for (const cells of busyRows) console.log(`| ${cells.join(' | ')} |`);
}

void startSshd().then((site) => compare(site).finally(() => site.stop()));
