import type { Messages } from '../../message';

/** The request or the script is malformed. */
export const REQUEST_MESSAGES = {
  'submit.unknown-resource': {
    printedBy: 'client',
    wordings: { both: ['Unknown resource'], torque: ['request for an unknown resource'] },
    level: 'info',
    family: 'submission-refused',
    needs: 'frame',
    meaning: 'The request names a resource that this server does not define.',
    causes: [
      "The script was written for another scheduler or site: `select=` and `ncpus` are PBS's, `nodes=:ppn=` is Torque's, `h_vmem` and `h_rt` are Grid Engine's.",
      "A workflow tool or a template adds a resource of another site, such as for GPUs, scratch space or a node's type.",
      'The name is misspelt.',
      'A custom resource was never created with `qmgr`.',
    ],
    next: { both: ['qstat -Qf'], pbs: ["qmgr -c 'list resource'"] },
    source:
      'OpenPBS lib/Liblog/pbs_messages.c; Torque scheduler.cc/samples/fifo/node_info.c, server/svr_jobfunc.c',
  },

  'submit.illegal-value': {
    printedBy: 'client',
    wordings: {
      both: ['Illegal attribute or resource value'],
      pbs: ['attribute value is out of range'],
    },
    level: 'info',
    family: 'submission-refused',
    meaning:
      'The server does not accept a value in the request. It is malformed, out of range, or at odds with another.',
    causes: [
      'A size has a decimal point or a wrong unit, as in `mem=1.5gb` or `4GiB`, or a walltime is not `HH:MM:SS`.',
      "A value is empty or has a stray character, from an unset variable, a Windows line end or the job's name.",
      'Two resources contradict each other, as in PBS an `ncpus=` that is no multiple of the tasks in `nodes=:ppn=`, or `select=` holds what does not belong in it, such as `walltime` or `ppn`.',
      'A number is out of range, as with no chunks, a negative count or a priority beyond 1023; or `place` has an unknown word.',
      'A dependency names a malformed job id, or in an older Torque mixes arrays with plain jobs.',
    ],
    source: 'OpenPBS lib/Liblog/pbs_messages.c; Torque include/pbs_error_db.h',
  },

  'submit.old-and-new-syntax': {
    printedBy: 'client',
    wordings: {
      pbs: [
        'cannot be used with "select" or "place"',
        'Cannot be used with select or place',
        'Cannot have "place" without "select',
      ],
    },
    level: 'info',
    family: 'submission-refused',
    meaning:
      'The request mixes two syntaxes. With `-l select`, resources of a node such as `mem`, `ncpus` and `nodes` must stand inside the chunk, not in a `-l` of their own; and `place` needs a `select`.',
    causes: [
      'A template or workflow tool adds `-l mem=` or `-l nodes=` beside the `select`: write `select=1:ncpus=4:mem=8gb`.',
    ],
    source: 'OpenPBS lib/Liblog/pbs_messages.c',
  },

  'submit.resource-not-for-chunk': {
    printedBy: 'client',
    wordings: {
      pbs: [
        'Resource invalid in "select" specification',
        'duplicated resource within a section of a select',
      ],
    },
    level: 'info',
    family: 'submission-refused',
    meaning: 'A chunk in `select` holds a resource that cannot stand there, or holds one twice.',
    causes: [
      'A job-wide resource such as `walltime` needs a `-l` of its own.',
      "Torque's `ppn` was used in place of `ncpus`.",
      'A custom resource lacks the host flag, `flag=h`.',
    ],
    next: ["qmgr -c 'list resource'"],
    source: 'OpenPBS lib/Liblog/pbs_messages.c',
  },

  'submit.bad-node-spec': {
    printedBy: 'client',
    wordings: {
      pbs: ['node(s) specification error'],
      torque: [
        'Jobs may not mix -l nodes with',
        'resource requests cannot combine -L with',
        "resource request conflicts with the queue's default resources",
      ],
    },
    level: 'info',
    family: 'submission-refused',
    meaning: 'The request for nodes is malformed, or mixes forms that exclude each other.',
    causes: [
      'In PBS, `nodes=` holds a setting other than `ppn`, `cpp` or `ncpus`, as in `nodes=1:ppn=4:mem=8gb` or `:gpus=1`. Give it its own `-l`, or use `select=`.',
      'A count in `nodes=` is zero or is not a number, as when a variable was empty.',
      'The script asks by `nodes=` and also by `ncpus`, `size` or `-L`.',
      "The queue's `resources_default` adds the other form.",
    ],
    next: ['qstat -Qf'],
    source:
      'OpenPBS lib/Liblog/pbs_messages.c; Torque cmds/qsub_functions.c, include/pbs_error_db.h',
  },

  'submit.illegal-job-name': {
    printedBy: 'client',
    wordings: {
      both: ['illegal -N value'],
      torque: ['cannot form a valid job name from the script name'],
    },
    level: 'info',
    family: 'submission-refused',
    refines: 'submit.illegal-option-value',
    meaning:
      "The job's name is not allowed. The name after `-N` is too long or has a bad character.",
    causes: [
      'It has a space, slash or other special character.',
      'It starts with a digit, or is over 15 characters, on PBS before 13.',
      'A workflow tool made it from a file or task name.',
    ],
    source: 'Torque cmds/qalter.c, cmds/qsub_functions.c',
  },

  'submit.illegal-dependency': {
    printedBy: 'client',
    wordings: {
      both: ['illegal -W value', 'Invalid Job Dependency'],
      torque: ['illegal -W dependency value'],
    },
    level: 'info',
    family: 'submission-refused',
    refines: 'submit.illegal-option-value',
    meaning:
      'The `-W` option is malformed, most often a dependency with a missing or wrong job id.',
    causes: [
      "The id is empty because an earlier `qsub` failed, or was cut short in `qstat`'s table.",
      'The parent job has finished and the server has forgotten it.',
      "The attribute or dependency type belongs to another scheduler, as `afterokarray` is Torque's alone.",
      'Two types are joined by a colon in place of a comma, or an older Torque is given arrays and plain jobs together.',
    ],
    source:
      'Torque cmds/qsub_functions.c, cmds/qalter.c, include/pbs_error_db.h; OpenPBS cmds/pbs_ralter.c, lib/Liblog/pbs_messages.c',
  },

  'submit.array-depends-on-job': {
    printedBy: 'server',
    wordings: { torque: ['Arrays may only be given array dependencies'] },
    level: 'info',
    meaning: 'This Torque does not let an array depend on a plain job.',
    causes: [
      'The release is older than 4.2.3, which mended that. Upgrade it, or submit the first job as an array of one and use `afterokarray`.',
    ],
    next: ['qstat --version'],
    source: 'Torque CHANGELOG; the wording is as public reports quote it',
  },

  'submit.illegal-array-range': {
    printedBy: 'client',
    wordings: {
      both: ['illegal -t value'],
      pbs: ['illegal -J value'],
      torque: ['Bad Job Array Request'],
    },
    level: 'info',
    family: 'submission-refused',
    refines: 'submit.illegal-option-value',
    meaning:
      "The array's range is not accepted. PBS takes `-J FIRST-LAST` with at least two subjobs; Torque takes `-t`.",
    causes: [
      'The range has a single index, as in `1-1`, or a variable in it was empty.',
      "The option is the other scheduler's.",
      'The site does not allow arrays, or none so large.',
    ],
    source: 'OpenPBS cmds/qsub.c, cmds/qselect.c; Torque cmds/qdel.c, include/pbs_error_db.h',
  },

  'submit.illegal-option-value': {
    printedBy: 'client',
    wordings: ['qsub: illegal -{option} value', 'illegally formed destination'],
    level: 'info',
    family: 'submission-refused',
    meaning: '`qsub` cannot parse the value of an option. The server was never asked.',
    causes: [
      'The value has a typing mistake, a space or an empty variable.',
      'The option means something else in the scheduler that the script was written for.',
      'The script has Windows line ends.',
    ],
    source: 'OpenPBS cmds/qsub.c, cmds/qdisable.c; Torque cmds/qselect.c, cmds/qdisable.c',
    samples: ['qsub: illegal -l value'],
  },

  'submit.invalid-option': {
    printedBy: 'client',
    wordings: [
      'qsub: invalid option',
      'qsub: unrecognized option',
      'qsub: illegal option',
      'qstat: invalid option',
      'qstat: unrecognized option',
      'qstat: illegal option',
    ],
    refines: 'script.option-unknown',
    level: 'info',
    family: 'submission-refused',
    meaning: 'The command does not have that option. It belongs to another scheduler or version.',
    causes: [
      'The tool is set up for the wrong scheduler: Grid Engine, Torque and PBS all have a `qsub` and a `qstat`, with different options.',
      'The installed version is too old for it.',
    ],
    next: ['qstat --version'],
    source: 'getopt in the C library',
  },

  'submit.directive-error': {
    printedBy: 'client',
    wordings: ['qsub: directive error'],
    level: 'info',
    family: 'submission-refused',
    meaning: 'A `#PBS` line in the script cannot be parsed.',
    causes: [
      'It has an option of another scheduler or version, or a resource with no `-l` before it.',
      'It has a stray space, a typographic dash or a trailing comment.',
      'It uses a shell variable, which is not expanded in directives, or a tool left a value empty.',
    ],
    source: 'OpenPBS cmds/qsub.c; Torque 2.5 cmds/qsub.c',
  },

  'submit.script-not-text': {
    printedBy: 'client',
    wordings: {
      torque: ['file must be an ascii script', 'script is written in DOS/Windows text format'],
    },
    level: 'info',
    family: 'submission-refused',
    meaning: 'The job script is not plain Unix text.',
    causes: [
      'It was saved with Windows line ends or a byte order mark: convert it with `dos2unix`.',
      'A compiled program was submitted in place of a script.',
      'It holds characters outside ASCII, as in a comment or a typographic quote.',
    ],
    source: 'Torque cmds/qsub_functions.c',
  },

  'submit.script-not-found': {
    printedBy: 'client',
    wordings: [
      'qsub: script file',
      'qsub: script not a file',
      'cannot access script file',
      'qsub: opening script file',
    ],
    level: 'info',
    family: 'submission-refused',
    meaning: '`qsub` cannot read the job script.',
    causes: [
      'The path is wrong or the file is unreadable.',
      'An option was left without its value, as by an empty variable, or is one that this `qsub` lacks. It then takes the wrong word for the script.',
      'A command was given in place of a script file; `qsub` wants a file, or the script on standard input.',
      'If the script exists, `qsub` could not make its own copy: `TMPDIR` is missing, full or a very long path.',
    ],
    source:
      'OpenPBS cmds/qsub.c, lib/Libifl/pbsD_submit.c; Torque cmds/qsub_functions.c, include/pbs_error_db.h',
  },

  'submit.bad-working-folder': {
    printedBy: 'client',
    wordings: {
      both: ['qsub: cannot stat current directory'],
      torque: [
        'qsub: cannot chdir to',
        'is not a valid directory',
        'Cannot obtain the current directory',
        'qsub: unable to get cwd',
      ],
    },
    level: 'info',
    family: 'submission-refused',
    meaning: '`qsub` cannot enter the working directory, as it was given.',
    causes: [
      'The folder after `-d` or `-w` has not been created yet.',
      'The current directory was deleted or is not mounted.',
    ],
    source: 'Torque cmds/qsub_functions.c; OpenPBS cmds/qsub.c; Torque 2.5 cmds/qsub.c',
  },

  'submit.qsub-temporary-file': {
    printedBy: 'client',
    wordings: {
      both: ['error writing copy of script'],
      pbs: ['could not create/open tmp file', 'copy of script to tmp failed'],
      torque: [
        'could not create copy of script',
        'could not create filter o/p',
        'could not create tmp job file',
      ],
    },
    level: 'warning',
    family: 'submission-refused',
    meaning: '`qsub` cannot write its temporary copy of the script on the submitting host.',
    causes: [
      '`/tmp` is full or not writable.',
      '`TMPDIR` or `PBS_TMPDIR` names a folder that does not exist here.',
    ],
    next: ['df -h /tmp /var/tmp'],
    source: 'OpenPBS cmds/qsub_sup.c; Torque cmds/qsub_functions.c',
  },

  'submit.environment-not-sent': {
    printedBy: 'client',
    wordings: ['cannot send environment with the job'],
    level: 'info',
    family: 'submission-refused',
    meaning: '`qsub` cannot pack the environment for the job.',
    causes: [
      'A variable after `-v` is not set, or its value has a comma or an unbalanced quote.',
      '`-V` exports a shell function or a value of several lines.',
      'The list after `-v` has a space or an empty item.',
    ],
    source: 'OpenPBS cmds/qsub.c; Torque 2.5 cmds/qsub.c',
  },
} satisfies Messages;
