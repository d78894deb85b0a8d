// Installs the system packages that the tests and a windowless Electron need.
import { ensureSystemPackages, FOR_HEADLESS_ELECTRON, FOR_TESTS } from './system-packages.mjs';

// Electron's own libraries. Debian's chromium brings most of them, but another browser may not.
const FOR_ELECTRON = { 'libgtk-3-0': [], libnss3: [], libasound2: [], libgbm1: [] };

ensureSystemPackages({ ...FOR_TESTS, ...FOR_HEADLESS_ELECTRON, ...FOR_ELECTRON });
