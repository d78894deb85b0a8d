import type { Messages } from '../../message';

/** The server refuses `qmgr` in the words that it has for `qsub`, for other reasons. */
export const QMGR_MESSAGES = {
  'client.resource-undefined': {
    printedBy: 'client',
    wordings: ['qmgr obj={...}: Unknown resource'],
    refines: 'submit.unknown-resource',
    level: 'info',
    meaning: 'The server has no resource of that name, so it cannot be set.',
    causes: [
      'A custom resource, as `ngpus` is in PBS, must be made first: `create resource NAME type=long,flag=nh`. Then add it to `resources:` in `sched_config`.',
      'It is only in `server_priv/resourcedef`, and the server has not been restarted since.',
      "The name is misspelt, or is the other scheduler's.",
    ],
    next: { pbs: ["qmgr -c 'list resource'"] },
    source: 'OpenPBS cmds/qmgr.c, lib/Liblog/pbs_messages.c; Torque cmds/qmgr.c',
    samples: ['qmgr obj=node01 svr=default: Unknown resource'],
  },

  'client.setting-illegal': {
    printedBy: 'client',
    wordings: ['qmgr obj={...}: Illegal attribute or resource value', 'Illegal value for node'],
    refines: 'submit.illegal-value',
    level: 'info',
    meaning: 'The server does not take that value for the setting.',
    causes: [
      'It has the wrong type or form, or lost its quotes to the shell. A limit is written `"[u:PBS_GENERIC=4]"`.',
      'It names a host that does not resolve, or a queue that does not exist.',
    ],
    source: 'OpenPBS cmds/qmgr.c, lib/Liblog/pbs_messages.c; Torque cmds/qmgr.c',
    samples: ['qmgr obj=workq svr=default: Illegal attribute or resource value'],
  },

  'client.queue-not-created': {
    printedBy: 'client',
    wordings: ['qmgr obj={...}: Unknown queue', 'No Active Queues, nothing done'],
    refines: 'submit.unknown-queue',
    level: 'info',
    meaning: 'The command names no queue that exists.',
    causes: [
      '`create queue` has not been run, or failed just before.',
      "The queue's name is misspelt, or was left out.",
    ],
    next: ['qstat -Q'],
    source: 'OpenPBS cmds/qmgr.c; Torque cmds/qmgr.c',
    samples: ['qmgr obj=batch svr=default: Unknown queue'],
  },

  'client.entry-listed-already': {
    printedBy: 'client',
    wordings: ['Duplicate entry in list'],
    level: 'info',
    needs: 'frame',
    meaning: 'The list has that entry already, and is unchanged.',
    causes: ['A set-up script was run twice, which does no harm.'],
    source: 'OpenPBS lib/Liblog/pbs_messages.c; Torque include/pbs_error_db.h',
  },

  'client.hook-import-malformed': {
    printedBy: 'client',
    wordings: { pbs: ['hook import command has no <'] },
    level: 'info',
    meaning: '`import hook` lacks one of its four arguments.',
    causes: [
      'Its form is `import hook NAME application/x-python default FILE`, with `application/x-config` for a configuration.',
    ],
    source: 'OpenPBS cmds/qmgr.c',
  },
} satisfies Messages;
