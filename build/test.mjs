import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { chooseHost, needsVirtualDisplay } from './journey-host.mjs';
import { ensureBuilt, ensureDependencies, root, run, say } from './setup.mjs';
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

/** A step that fails with no failed test to show for it still counts as one failure. */
function step(name, { command: [program, ...args], env, count }) {
  const started = Date.now();
  const hasPassed = run(program, args, {
    env: { ...process.env, ...env, NODE_OPTIONS: QUICK_START },
  });
  say(`${name}, in ${Math.round((Date.now() - started) / 1000)} s`);

  const { passed = 0, failed = 0 } = count();
  totals.passed += passed;
  totals.failed += Math.max(failed, hasPassed ? 0 : 1);
  if (!hasPassed) failedSteps.push(name);
}

function script(name, ...args) {
  return ['npm', 'run', '--silent', name, '--', ...args];
}

function readReport(file) {
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
}

function unitTests(report) {
  step('unit tests', {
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
  step(`journeys ${HOSTS[host]}`, {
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

const reports = mkdtempSync(path.join(tmpdir(), 'qtriage-test-'));
// Each keeps two cores busy, and they take longer side by side than in turn.
unitTests(path.join(reports, 'unit.json'));
journeys(path.join(reports, 'journeys.json'));
rmSync(reports, { recursive: true });

if (!isSlow) say('the tests marked @slow were left out: `npm test -- --slow` runs them');
if (failedSteps.length > 0) say(`failed: ${failedSteps.join(', ')}`);
console.log(`${totals.passed} passed, ${totals.failed} failed`);
process.exitCode = totals.failed > 0 ? 1 : 0;
