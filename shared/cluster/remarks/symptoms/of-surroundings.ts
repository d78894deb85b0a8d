// What people say when a job finds other things around it than they expected.
import { OF_A_JOB } from '../in-a-job';
import { inOrder, together } from '../phrases';
import { FAILS, NOT, type Symptom } from './symptom';

const WORKS =
  '(?<!not |n.t )(?:works?|worked|runs?|ran) (?:fine|well|ok|perfectly|correctly|successfully|without)|works|worked|(?:does|can) (?:work|run)|no problems?';
const BY_HAND =
  'interactively|interactive (?:job|session|mode)|(?:login|head|front.?end|master) node|command line|manually|by hand|locally|directly';
const IN_A_JOB = 'qsub|pbs|torque|batch|submit\\w*|submission|compute nodes?|job script';
const SEVERAL_NODES =
  '(?:multiple|several|two|2|more than (?:one|1|a single)|across|other|different) (?:compute )?nodes?|multi.?nodes?';
const IS_PARALLEL = /mpi|pbsdsh|NODEFILE|nodes=|select=/i;

export const OF_SURROUNDINGS: Record<string, Symptom> = {
  'software-missing': {
    told: [
      inOrder('conda activate|module load', `${NOT} (?:work|activate|load)\\w*|fails?`),
      inOrder(
        `${NOT}|not able to`,
        '(?:activate|access|load|find|use)\\w*',
        'conda|virtual ?env\\w*|venv|modules?',
      ),
      /\bModuleNotFoundError: |\bImportError: |\bthere is no package called |\bCan't locate \S+ in @INC/,
    ],
    about: OF_A_JOB,
    title: 'The text says that a job does not find its software.',
    meaning:
      "A job's shell starts afresh, and `qsub -V` does not reliably pass the shell functions `module` and `conda`.",
    causes: [
      'The script does not load the module or activate the environment itself. For conda, it must first source `etc/profile.d/conda.sh`.',
      'The job runs another Python, R or Perl than the one that has the package, or lacks `PYTHONPATH`, `R_LIBS` or `PERL5LIB`.',
      'The software lies on a file system that the node does not mount.',
    ],
  },
  'runs-slowly': {
    told: [
      inOrder('(?:too many|a lot of|more) (?:threads|cores|cpus)', 'created|started|spawned|than'),
      inOrder(
        '(?:much|far|times|\\dx|significantly) slower|very slow\\w*|oversubscri\\w+',
        `${IN_A_JOB}|jobs?`,
      ),
      inOrder('jobs?', '(?:much|far|times|\\dx|significantly) slower|oversubscri\\w+'),
    ],
    title: 'The text says that a program is slow in a job, or uses the wrong number of CPUs.',
    meaning: '',
    causes: [
      'It starts a thread for each core of the node, and the job is confined to those that it asked for.',
      "It runs on one thread, since PBS sets `OMP_NUM_THREADS` to the chunk's `ompthreads` or `ncpus`.",
      'Its ranks, or those of several jobs, are bound to the same cores.',
      'Processes of an earlier job are still running on the node.',
    ],
    next: ['top -b -n 1 | head -n 30  # on the node'],
  },
  'cpus-miscounted': {
    told: [
      inOrder('wrong|incorrect', '(?:count|number) of (?:cpu )?(?:cores|cpus|threads|processors)'),
      inOrder('(?:detects?|sees?|uses?|using) all', 'cores|cpus', 'node|machine|host'),
    ],
    about: /\bjobs?\b|qsub|pbs|torque/i,
    title: "The text says that a program miscounts the job's CPUs.",
    meaning: '',
    causes: [
      "It counts the cores of the node, and not the job's share. Give it `$NCPUS` in PBS, or `$PBS_NUM_PPN` in Torque.",
      "Threads and process pools stay on the job's first node. Only MPI or `pbsdsh` reaches the others.",
      'The request lacks `ncpus` or `ppn`, so the job has one CPU.',
    ],
  },
  'gpu-named-by-uuid': {
    told: [inOrder('CUDA_VISIBLE_DEVICES', 'uuids?|GPU-[0-9a-f]{8}\\S*')],
    title: 'The text says that `CUDA_VISIBLE_DEVICES` holds UUIDs.',
    meaning:
      "The cgroups hook does so by design, and CUDA takes them. A program that expects numbers must count the job's GPUs from 0 instead.",
  },
  'gpu-misassigned': {
    told: [
      inOrder('CUDA_VISIBLE_DEVICES', `${NOT} (?:\\w+ )?set|empty`),
      inOrder('jobs|ranks|processes', '(?:same|overlapping) gpus?'),
      inOrder(`${NOT} (?:see|find|detect|access)`, 'gpus?'),
    ],
    title: 'The text says that a job does not get the right GPUs.',
    meaning: '',
    causes: [
      'The job asks for none, with `ngpus` in PBS or `gpus` in Torque.',
      "Nothing assigns them: PBS needs `devices` enabled in its cgroups hook, and Torque a MoM built for NVIDIA's GPUs.",
      "All ranks on a node see all of the job's GPUs, and each must pick its own by its local rank.",
    ],
    next: ['echo $CUDA_VISIBLE_DEVICES; nvidia-smi -L  # in a job'],
  },
  'one-node-only': {
    told: [
      inOrder(
        'only (?:one|1|a single) (?:node|core|cpu)',
        'is|was',
        'used|assigned|working|busy|active',
      ),
      inOrder(
        'all',
        'processes|ranks|tasks',
        '(?:one|1|a single|the same|the first|the master) (?:node|host|core|cpu)',
      ),
      inOrder(
        '(?:only|just) (?:(?:runs?|running|uses?|using|gets?|sees?|on|in) ){1,2}(?:one|1|a single|the first) (?:node|core|cpu|processor)',
      ),
      inOrder(
        '(?:runs?|running|uses?|using|gets?) (?:on )?only (?:on )?(?:one|1|a single|the first) (?:node|core|cpu|processor)',
      ),
    ],
    title: 'The text says that a job uses only one node or one CPU.',
    meaning:
      'The script runs on the first node alone. Only a launcher starts anything on the others.',
    causes: [
      'MPI was built without support for PBS, and was not given `$PBS_NODEFILE`.',
      'The request lacks `ncpus` and `mpiprocs`, or `ppn`, so the job is confined to one CPU.',
      'The chunks were packed on one host: PBS needs `place=scatter`, and Maui `JOBNODEMATCHPOLICY EXACTNODE`.',
      'Several `mpirun` on one node each bind to its first cores.',
    ],
    next: ['sort $PBS_NODEFILE | uniq -c  # in a job'],
  },
  'fails-across-nodes': {
    told: [inOrder(FAILS, SEVERAL_NODES), inOrder(SEVERAL_NODES, FAILS)],
    about: IS_PARALLEL,
    title: 'The text says that a job fails when it has several nodes.',
    meaning: '',
    causes: [
      'MPI was built without support for PBS (`--with-tm`), and `ssh` between the nodes is not set up.',
      "The other nodes lack the script's modules, `PATH` or `LD_LIBRARY_PATH`, or find another MPI.",
      'MPI picks the wrong network interface, or a firewall parts the nodes.',
      'The program or its folder is not on a shared file system.',
    ],
    next: ['pbsdsh hostname  # in a job'],
  },
  'node-file-missing': {
    told: [
      inOrder(
        `${NOT} (?:open|read|find)|no such file|missing`,
        '(?:PBS_)?node ?file|aux/+\\d+\\S*',
      ),
      inOrder(
        'PBS_NODEFILE|aux/+\\d+\\S*',
        `no such file|${NOT} (?:exist|set|found|defined)|empty|KeyError`,
      ),
      /\b(?:PBS_)?node ?file\W? (?:is|was) (?:missing|absent|not (?:created|written))\b/i,
    ],
    title: "The text says that a job's node file cannot be read.",
    meaning: '',
    causes: [
      "`$PBS_NODEFILE` is written on the job's first node, and a process on another node looks for it. Copy it to a shared folder.",
      'The program runs outside a job, or under `ssh` or in a container, where the file or the variable is missing.',
      "The MoM did not write it, if it is missing from `aux` on the job's first node too. Read that MoM's log.",
    ],
  },
  'array-index-missing': {
    told: [
      inOrder(
        'PBS_ARRAY_?(?:ID|INDEX)',
        `${NOT} (?:\\w+ )?(?:set|defined|exist|work)|empty|unset|undefined|unbound`,
      ),
      inOrder('KeyError|no', 'PBS_ARRAY_?(?:ID|INDEX)'),
    ],
    title: "The text says that a job lacks its array's index.",
    meaning: '',
    causes: [
      "The script reads the other scheduler's variable: PBS sets `PBS_ARRAY_INDEX`, and Torque `PBS_ARRAYID`.",
      'The job is no array, as when a tool submits a single task as a plain job.',
    ],
  },
  'variable-mangled': {
    told: [
      inOrder('qsub', 'crash\\w*|segfault\\w*|segmentation fault|buffer overflow'),
      together(
        'variables?|values?',
        'commas?|backslash(?:es)?|newlines?|quotes|spaces',
        `truncated|cut|mangled|split|lost|${FAILS}`,
      ),
      /\b(\w+)=["']?[^\s,]+,\S+ qsub .{0,200}-v \1\b/,
    ],
    about: /(?<!\w)-[vV]\b|Variable_List/,
    title: 'The text suggests that a variable does not pass through `qsub` whole.',
    meaning: "A job's variables are kept as one list, with commas between them.",
    causes: [
      'A value holds a comma, a quote, a backslash or a line break, which some releases do not escape. Set it inside the script instead.',
      '`-V` passes a shell function, or a very large environment.',
    ],
  },
  'scheduler-variable-missing': {
    told: [
      inOrder(
        'PBS_[A-Z_]+',
        `must be (?:set|defined)|${NOT} (?:\\w+ )?(?:set|defined|known)|unbound variable|Undefined variable`,
      ),
      /KeyError: 'PBS_[A-Z_]+'/,
    ],
    title: "The text says that one of the scheduler's own variables is not set.",
    meaning: "The MoM sets them for the job's script.",
    causes: [
      'The program runs outside a job, or was started on another node by `ssh` or a launcher, or under `sudo` or in a container, which drop them.',
      'Only the other scheduler or another release sets it. Torque alone sets `PBS_NP`, `PBS_NUM_NODES` and `PBS_NUM_PPN`, and PBS sets `NCPUS`.',
    ],
  },
  'variable-missing': {
    told: [
      inOrder(
        'env(?:ironment)?(?: var\\w*)?|variables?|PYTHONPATH|LD_LIBRARY_PATH|\\.bashrc',
        `(?:is|are) (?:required|missing|lost|empty)|${NOT} (?:\\w+ )?(?:set|pass(?:ed)?|exported|propagated|inherited|defined|available|sourced|loaded|called|forwarded)`,
      ),
      /KeyError: '(?!PBS_)[A-Z][A-Z_]{3,}'|\b(?!PBS_)[A-Z][A-Z_]{3,}: (?:unbound|Undefined) variable/,
    ],
    about: /\bjobs?\b|qsub|pbs|torque/i,
    title: 'The text says that a variable is missing in a job.',
    meaning: 'A job does not inherit the environment in which it was submitted.',
    causes: [
      'The variable was not passed with `qsub -v NAME` or `-V`, or `sudo` or `ssh` dropped it before `qsub` ran.',
      'It is set in a start-up file that a batch shell does not read, or only at a terminal, as `PS1` is, which trips `set -u`.',
      'Tasks that `pbsdsh` or `ssh` starts get none of what the script has set.',
    ],
    next: ['qstat -f JOB'],
  },
  'request-ignored': {
    told: [
      inOrder(
        'directives?|#PBS|walltime|ppn|ncpus|resource requests?',
        `(?:is|are|was|were|being|gets?) (?:\\w+ )?ignored|${NOT} (?:being )?(?:respected|honou?red|applied|picked up)|no effect`,
      ),
      inOrder('ignor(?:es|ing)', 'directives?|#PBS|walltime|ppn|ncpus'),
    ],
    title: 'The text says that a part of a request is ignored.',
    meaning: "The job's `Resource_List` shows what the server took.",
    causes: [
      "The `#PBS` line stands after the script's first command, or is misspelt.",
      'An option on the command line, or a later `-l`, overrides it.',
      "It is in the other scheduler's syntax: PBS has `select=:ncpus=`, and Torque `nodes=:ppn=`.",
      "The site's hook or submit filter rewrites the request.",
    ],
    next: ['qstat -f JOB'],
  },
  'works-by-hand': {
    told: [
      together(WORKS, BY_HAND, IN_A_JOB, `${FAILS}|${NOT}`),
      inOrder(
        `${NOT} work(?! well)|fails?`,
        'on|using|through|via|under|with',
        'cluster|pbs|torque|qsub',
        WORKS,
      ),
    ],
    title: 'The text says that something works by hand, and fails in a job.',
    meaning: '',
    causes: [
      "The job lacks the login shell's modules, `PATH` or conda environment.",
      'A job starts in the home directory, and needs `cd $PBS_O_WORKDIR`.',
      'The job has a smaller limit on memory, stack or CPUs.',
      'The compute node lacks a file system, a library or access to the network.',
    ],
    next: ['env; ulimit -a; pwd  # in a job'],
  },
};
