import { chooseHost, runWithHost } from './journey-host.mjs';
import { ensureBuilt, ensureDependencies } from './setup.mjs';

ensureDependencies();
ensureBuilt();
if (!runWithHost(chooseHost(), ['npx', 'tsx', 'e2e/screenshots.ts'])) process.exitCode = 1;
