// Installs what the tests and a windowless Electron need.
import { ensureBuilt, ensureDependencies } from './setup.mjs';
import {
  ensureSystemPackages,
  ensureTestPrograms,
  FOR_HEADLESS_ELECTRON,
} from './system-packages.mjs';

// Electron's own libraries. Debian's chromium brings most of them, but another browser may not.
const FOR_ELECTRON = { 'libgtk-3-0': [], libnss3: [], libasound2: [], libgbm1: [] };

ensureDependencies();
ensureBuilt();
ensureTestPrograms();
ensureSystemPackages({ ...FOR_HEADLESS_ELECTRON, ...FOR_ELECTRON });
