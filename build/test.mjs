import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { constants, setPriority, tmpdir } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { chooseHost, needsVirtualDisplay } from './journey-host.mjs';
import { ensureBuilt, ensureDependencies, needsShell, root, say } from './setup.mjs';
import {
  ensureSystemPackages,
  ensureTestPrograms,
  FOR_HEADLESS_ELECTRON,
} from './system-packages.mjs';

const HOSTS = { electron: 'in Electron', browser: 'in a browser, through qtriage serve' };

const isSlow = parseArgs({ options: { slow: { type: 'boolean' } } }).values.slow;
const CHOSEN = isSlow ? '@slow' : '^(?!.*@slow)';
const QUICK_START = `--require ${JSON.stringify(path.join(root, 'e2e/support/quick-start.cjs'))}`;

const totals = { passed: 0, failed: 0 };
const failedSteps = [];

/**
 * Steps run side by side, so each one's output is shown when it ends. A step that fails with no
 * failed test to show for it still counts as one failure.
 */
async function step(name, { command: [program, ...args], env, count, givesWay }) {
  const started = Date.now();
  const child = spawn(program, args, {
    cwd: root,
    env: { ...process.env, ...env, NODE_OPTIONS: QUICK_START },
    shell: needsShell(program),
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  if (givesWay) setPriority(child.pid, constants.priority.PRIORITY_BELOW_NORMAL);
  const output = [];
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (data) => output.push(data));
  const [status] = await once(child, 'close');
  say(`${name}, in ${Math.round((Date.now() - started) / 1000)} s`);
  process.stdout.write(Buffer.concat(output));

  const { passed = 0, failed = 0 } = count?.() ?? {};
  totals.passed += passed;
  totals.failed += Math.max(failed, status === 0 ? 0 : 1);
  if (status !== 0) failedSteps.push(name);
}

function script(name, ...args) {
  return ['npm', 'run', '--silent', name, '--', ...args];
}

function readReport(file) {
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
}

async function checkSource() {
  const checks = {
    format: ['npx', 'prettier', '--check', '--cache', '--log-level=warn', '.'],
    lint: script('lint'),
    types: script('types'),
  };
  for (const [name, command] of Object.entries(checks))
    await step(name, { command, givesWay: true });
}

function unitTests(report) {
  return step('unit tests', {
    command: script(
      'unit',
      `--testNamePattern=${CHOSEN}`,
      '--reporter=dot',
      '--reporter=json',
      `--outputFile.json=${report}`,
    ),
    count() {
      const { numPassedTests, numFailedTests, testResults = [] } = readReport(report);
      for (const test of testResults.flatMap((file) => file.assertionResults)) {
        const isFlaky = test.status === 'passed' && test.failureMessages.length > 0;
        if (isFlaky) say(`flaky: ${test.fullName}`);
      }
      return { passed: numPassedTests, failed: numFailedTests };
    },
  });
}

function journeys(report) {
  const host = chooseHost();
  if (needsVirtualDisplay(host)) ensureSystemPackages(FOR_HEADLESS_ELECTRON);
  return step(`journeys ${HOSTS[host]}`, {
    command: script('journeys', `--grep=${CHOSEN}`, '--reporter=list,json'),
    env: { QTRIAGE_HOST: host, PLAYWRIGHT_JSON_OUTPUT_FILE: report },
    count() {
      const { expected = 0, flaky = 0, unexpected } = readReport(report).stats ?? {};
      return { passed: expected + flaky, failed: unexpected };
    },
  });
}

ensureDependencies();
ensureTestPrograms();
ensureBuilt();

// Journeys and unit tests are slower side by side than in turn. The checks use the time they leave.
say(isSlow ? 'running the tests marked @slow' : 'running the tests, and format, lint and types');
const reports = mkdtempSync(path.join(tmpdir(), 'qtriage-test-'));
const checked = isSlow ? undefined : checkSource();
await unitTests(path.join(reports, 'unit.json'));
await journeys(path.join(reports, 'journeys.json'));
await checked;
rmSync(reports, { recursive: true });

if (!isSlow) say('the tests marked @slow were left out: `npm test -- --slow` runs them');
if (failedSteps.length > 0) say(`failed: ${failedSteps.join(', ')}`);
console.log(`${totals.passed} passed, ${totals.failed} failed`);
process.exitCode = totals.failed > 0 ? 1 : 0;
