// npm runs this after it installs and again before it packs, and one build is enough.
import { ensureBuilt } from './setup.mjs';

ensureBuilt();
