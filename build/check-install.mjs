// Installs qtriage outside the checkout in each way that the manual offers, and uses it there.
import { chooseHost, runWithHost } from './journey-host.mjs';
import { ensureBuilt, ensureDependencies, fail } from './setup.mjs';

ensureDependencies();
ensureBuilt();
if (chooseHost() !== 'electron') fail('checking the installed window needs Electron.');

const command = ['npx', 'playwright', 'test', ...process.argv.slice(2)];
if (!runWithHost('electron', command, { QTRIAGE_INSTALL: '1' })) process.exitCode = 1;
