import { chmodSync } from 'node:fs';
import path from 'node:path';
import { bundleNode, bundleRenderer } from './bundle.mjs';

await bundleNode();
await bundleRenderer();
chmodSync(path.join(import.meta.dirname, '../out/node/cli.js'), 0o755);
