// The tests start qtriage or one of its workers some two thousand times, and a third of each start
// goes on compiling. Loaded with --require, this keeps the compiled code for the next start. Node 22
// can do so by itself, but Node 20 and the test Electron cannot.
const { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } = require('node:fs');
const Module = require('node:module');
const path = require('node:path');
const { setFlagsFromString } = require('node:v8');
const { Script } = require('node:vm');
const { isMainThread, threadId } = require('node:worker_threads');

const BUNDLE = path.resolve(__dirname, '../../out/node');

/** Inside the bundle's folder, which each build empties. V8 would not notice a changed source. */
const KEPT = path.join(BUNDLE, '.compiled', process.versions.v8);

/** By then most functions have been compiled. A worker that is stopped gets no `exit` event. */
const SAVE_AFTER_MS = 1000;

const unsaved = new Map();

function save() {
  try {
    for (const [file, script] of unsaved) {
      const draft = `${file}.${process.pid}.${threadId}`;
      mkdirSync(KEPT, { recursive: true });
      writeFileSync(draft, script.createCachedData());
      renameSync(draft, file);
    }
  } catch {
    // Some tests forbid large files. The next start will save it.
  }
  unsaved.clear();
}

function compile(source, filename) {
  // Each program calls other functions of the same file.
  const program = path.basename(process.argv[1]);
  const file = path.join(KEPT, `${program}-${path.basename(filename)}`);
  const cachedData = existsSync(file) ? readFileSync(file) : undefined;
  const script = new Script(Module.wrap(source.replace(/^#!.*/, '')), { filename, cachedData });
  if (!cachedData) {
    unsaved.set(file, script);
    setTimeout(save, SAVE_AFTER_MS).unref();
  }
  return script.runInThisContext();
}

function keepCompiledCode() {
  const loadAsUsual = Module.prototype._compile;
  Module.prototype._compile = function (source, filename, ...rest) {
    if (path.dirname(filename) !== BUNDLE) return loadAsUsual.call(this, source, filename, ...rest);
    const run = compile(source, filename);
    run.call(this.exports, this.exports, Module.createRequire(filename), this, filename, BUNDLE);
  };
  process.on('exit', save);
}

function setUpProcess() {
  process.env.NODE_OPTIONS = `--require ${JSON.stringify(__filename)}`;
  // Node reads these certificates at every start, and no test needs them.
  delete process.env.NODE_EXTRA_CA_CERTS;
  // V8 would optimise much code on another core for a process that is about to end.
  if (process.versions.v8.startsWith('11.')) setFlagsFromString('--interrupt-budget=2000000');
  // Electron leaves its -r among the arguments, where it would be taken for evidence.
  if (process.type === 'browser') process.argv.splice(process.argv.indexOf(__filename) - 1, 2);
}

keepCompiledCode();
if (isMainThread) setUpProcess();
