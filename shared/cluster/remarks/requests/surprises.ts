// Requests that are valid, and do something else than their writers expect.
import { afterFailure, type Check, onlyIf, shown, whenWritten } from './check';
import { resourcesOf, valuesOf } from './request';

const LAUNCHER = /\bmpi(?:run|exec)\b/;
const SCRIPT_START = /^[ >]*#! ?\//m;
/** A line of a script that is surely a command, and no sentence between two pasted scripts. */
const COMMAND = /^[ >]*(?:(?:cd|module|source|export|set|echo|conda) |\w+=\S)/m;
const DIRECTIVE = /^[ >]*#PBS +-/m;

/** One says so only where the paste speaks of what the option changes. */
function about(subject: RegExp, check: Check): Check {
  return onlyIf(({ paste }) => subject.test(paste.text), check);
}

const oneRankEach: Check = (request, { paste, says }) => {
  const [name, value = ''] =
    resourcesOf(request).find(([each]) => each === 'select' || each === 'nodes') ?? [];
  const ranks = Number(/\bmpi(?:run|exec)\b.{0,80}? -np? (\d+)/.exec(paste.text)?.[1]);
  const lacksSlots = says('script.mpi-too-few-slots') || ranks > parseInt(value, 10);
  if (!name || !lacksSlots || /mpiprocs=|ppn=|\+/.test(value)) return undefined;
  const lacking = name === 'select' ? 'mpiprocs' : 'ppn';
  return {
    title: `The request has no \`${lacking}\`, so MPI gets one slot on each node.`,
    meaning: `\`$PBS_NODEFILE\` has a line for each rank, and ${shown(`${name}=${value}`)} asks for one in each chunk. Add \`:${lacking}=N\`.`,
  };
};

const fewerCpusThanThreads: Check = (request) => {
  const chunk = resourcesOf(request).find(([name]) => name === 'select')?.[1] ?? '';
  const [cpus = NaN, ranks = NaN, threads = NaN] = ['ncpus', 'mpiprocs', 'ompthreads'].map((name) =>
    Number(new RegExp(`\\b${name}=(\\d+)`).exec(chunk)?.[1] ?? (name === 'ncpus' ? NaN : 1)),
  );
  // A site may count cores, each of which runs two threads.
  if (chunk.includes('+') || !(ranks * threads > 2 * cpus)) return undefined;
  return {
    title: `A chunk runs ${ranks * threads} threads, and has \`ncpus=${cpus}\`.`,
    meaning:
      '`ncpus` is for the whole chunk, and not for each rank. It should be `mpiprocs` times `ompthreads`.',
  };
};

/** From std_file_name in OpenPBS resmom/start_exec.c. */
const keptAtHome: Check = (request) =>
  request.program === 'qsub' && valuesOf(request, 'k').some((keep) => /^[oe]{1,2}$/.test(keep))
    ? {
        title: "With `-k`, the output is kept in the owner's home directory.",
        meaning:
          '`-o` and `-e` are then ignored. To have it written straight to those paths, PBS takes `-k oed`.',
      }
    : undefined;

/** From get_script in OpenPBS cmds/qsub_sup.c. */
const lateDirective: Check = ({ form, quote }, { paste }) => {
  if (form !== 'directive' || !quote.text.startsWith('PBS')) return undefined;
  const upTo = paste.text.slice(0, Math.max(0, paste.text.indexOf(quote.text)));
  const [, ...scripts] = upTo.split(SCRIPT_START);
  const script = scripts.at(-1) ?? '';
  // A script may write another, with directives of its own.
  const isNested = /<<|```|echo +["'][^"']*$/.test(script);
  if (isNested || !COMMAND.test(script)) return undefined;
  return {
    title: 'A `#PBS` line stands after a command, where it is ignored.',
    meaning:
      "`qsub` reads directives only up to the script's first command, so the job gets the defaults. Move them all to the top.",
  };
};

/** Both look for the prefix as it is written. Beside real directives, such a line is meant as a comment. */
const spacedDirective: Check = ({ form }, { paste: { text } }) =>
  form === 'directive' && /^[ >]*# +PBS +-/m.test(text) && !text.includes('#PBS')
    ? {
        title: 'The script has `# PBS`, with a space, which is only a comment.',
        meaning: 'The job gets the defaults. Write `#PBS`.',
      }
    : undefined;

const staysAtHome: Check = ({ form }, { paste: { text } }) => {
  const isWhole = SCRIPT_START.test(text) && DIRECTIVE.test(text);
  const changesFolder = /\bcd +\S|PBS_O_WORKDIR|#PBS +-(?:d|w|l wd)\b/.test(text);
  if (form !== 'directive' || !isWhole || changesFolder) return undefined;
  return {
    title: 'The script never leaves the home directory, in which a job starts.',
    meaning: 'Relative paths are sought there. Put `cd $PBS_O_WORKDIR` after the directives.',
  };
};

const otherIndex: Check = (request, { paste }) => {
  const has = (letter: string): boolean => valuesOf(request, letter).some((v) => /^\d/.test(v));
  const [own, other] = has('J')
    ? ['PBS_ARRAY_INDEX', 'PBS_ARRAYID']
    : ['PBS_ARRAYID', 'PBS_ARRAY_INDEX'];
  const isMixed = paste.text.includes(other) && !paste.text.includes(own);
  if (!(has('J') || has('t')) || !isMixed) return undefined;
  return {
    title: `The script reads \`${other}\`, which this array does not set.`,
    meaning: "PBS's `-J` sets `PBS_ARRAY_INDEX`, and Torque's `-t` sets `PBS_ARRAYID`.",
  };
};

export const SURPRISES: Record<string, Check> = {
  'one-rank-each': afterFailure(about(LAUNCHER, oneRankEach)),
  'too-few-cpus': fewerCpusThanThreads,
  'output-kept-at-home': about(/\bhome (?:dir|folder)|\$HOME\b/i, keptAtHome),
  'late-directive': lateDirective,
  'spaced-directive': spacedDirective,
  'stays-at-home': about(
    /(?:^|[\s'"])(?:\.\/)?\w[\w-]{0,80}[./][\w./-]{1,80}'?: (?:\[Errno 2\] )?No such file/m,
    staysAtHome,
  ),
  // From build_var_list in Torque's Libifl, which joins the variables with commas and escapes none.
  'comma-in-folder': onlyIf(
    ({ dialect }) => dialect !== 'pbs',
    whenWritten(/(?:^| )-d \S*\/\S*,\w/, {
      title: 'The folder after `-d` has a comma in its name, at which Torque cuts it off.',
      meaning:
        "It travels in the job's list of variables, which commas divide, so the shell's quotes do not help. Rename the folder, or `cd` to it in the script.",
    }),
  ),
  'other-array-index': otherIndex,
  'no-shell': about(
    /\.bashrc|\.bash_profile|command not found/,
    whenWritten(/(?:^| )-- \S/, {
      title: 'A command after `qsub --` is run directly, with no shell.',
      meaning:
        'No profile or `.bashrc` is read, so modules and the usual `PATH` are missing. Submit a script, or write `-- bash -lc COMMAND`.',
    }),
  ),
};
