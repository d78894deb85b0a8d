import type { Messages } from '../../message';

/** One daemon or helper reaches another, which does not take its word. */
export const DISTRUST_MESSAGES = {
  'auth.scheduler-refuses-server': {
    printedBy: 'daemon',
    wordings: ['{host} on port {port} unauthorized host'],
    level: 'error',
    meaning: '`pbs_sched` refused a call from a host that it does not trust, so no job starts.',
    causes: [
      "The server calls from another address than the scheduler's own host name resolves to: that name is on loopback in `/etc/hosts`, or the host has several interfaces.",
      'The server is on another host, which needs a `$clienthost` line in the file that `pbs_sched -c` reads.',
    ],
    next: ['getent hosts "$(hostname)"'],
    source: 'OpenPBS 19.1 scheduler/pbs_sched.c; Torque scheduler.cc/pbs_sched.c',
    samples: ['pbs_sched: badconn, head01 on port 1022 unauthorized host'],
  },

  'auth.iff-not-setuid': {
    printedBy: 'client',
    wordings: { torque: ['not setuid {owner}, likely misconfigured'] },
    level: 'error',
    family: 'authentication-fails',
    meaning: '`pbs_iff` is not setuid root, so only root can run commands on this host.',
    causes: [
      'A copy or a `chown` took the bit away: it needs owner root and mode 4755.',
      'It lies on a file system that is mounted `nosuid`.',
    ],
    source: 'Torque 2.5 iff/iff2.c',
    samples: ['pbs_iff: file not setuid root, likely misconfigured'],
  },

  'auth.iff-refused': {
    printedBy: 'client',
    wordings: {
      torque: ['pbs_iff: cannot read reply from pbs_server', 'pbs_server returned failure code'],
    },
    level: 'error',
    meaning: '`pbs_iff` reached the server, which did not confirm the connection.',
    causes: [
      "The server cannot resolve the client's address, or `acl_hosts` leaves that host out.",
      'The server is overloaded or hung.',
      'The client is of another release than the server. From Torque 4 on, `trqauthd` replaces `pbs_iff`.',
    ],
    source: 'Torque 2.5 iff/iff2.c',
  },

  'auth.trqauthd-refused': {
    printedBy: 'client',
    wordings: {
      torque: [
        'Error in connection to trqauthd',
        'pbs_connect received error code',
        'at IP:port {server} login attempt failed',
        'Can not send close message to pbs_server',
      ],
    },
    level: 'warning',
    isEffect: true,
    meaning: '`trqauthd` is running, but could not vouch for the command to the server.',
    causes: [
      '`pbs_server` is not running, is overloaded, or is behind a firewall.',
      '`server_name` names the wrong host, or changed after `trqauthd` started.',
      "The server does not accept this host's name or address.",
    ],
    next: ['cat $PBS_HOME/server_name'],
    source: 'Torque lib/Libifl/pbsD_connect.c, lib/Libifl/trq_auth.c',
    samples: ['User ana at IP:port head01:15001 login attempt failed --no message'],
  },

  'node.not-contacted': {
    printedBy: 'server',
    wordings: { torque: ['ALERT: unable to contact node {node}'] },
    level: 'info',
    isOrdinary: true,
    meaning:
      "The server got no answer from the node's MoM. That is normal until the MoM has started.",
    causes: [
      '`pbs_mom` is not running there, or names another server.',
      "A firewall blocks ports 15001 to 15003, for UDP too in Torque 2, or the node's name resolves wrongly.",
    ],
    next: ['pbsnodes NODE'],
    source: 'Torque 2.5 server/node_func.c',
    samples: ['ALERT: unable to contact node node01'],
  },

  'node.job-discarded': {
    printedBy: 'server',
    wordings: { pbs: ['Discard running job, '] },
    level: 'info',
    meaning: "The server told a MoM to drop a job. The line's end says why.",
    causes: [
      'The job was requeued or deleted while its node was out of touch, and the node has come back.',
      'One of its nodes failed to start or to end it, and the rest are being cleared.',
    ],
    next: ['tracejob JOB'],
    source: 'OpenPBS server/node_manager.c',
  },

  'copy.attempt-failed': {
    printedBy: 'mom',
    wordings: {
      pbs: ['command: {...} status={status}, try={try}'],
      torque: ["' failed with status={status}, giving up after"],
    },
    refines: 'end.stage-out-failed',
    level: 'warning',
    isEffect: true,
    meaning:
      "The MoM's command to copy a job's file failed. Run it on the node as the job's owner to see why.",
    causes: [
      '`scp` from the node to the submitting host needs a password or a known host key. On a shared file system, a `$usecp` line avoids it.',
      'The folder that the file should go to is missing or not writable.',
      'The node cannot resolve or reach the submitting host.',
      'It uses `rcp`, which no host serves: have it use `scp`. PBS takes `PBS_SCP` in `/etc/pbs.conf`. Torque takes `$rcpcmd`.',
    ],
    source: 'OpenPBS resmom/stage_func.c; Torque resmom/requests.c',
    samples: [
      'command: /bin/scp -Brvp 5.head01.OU ana@head01:/home/ana/out status=1, try=4',
      "command '/usr/bin/scp -rpB 5.head01.OU ana@head01:out' failed with status=1, giving up after 4 attempts",
    ],
  },

  'daemon.selinux-denied': {
    printedBy: 'system',
    wordings: ['avc: denied {...} comm="pbs_{daemon}"', 'avc: denied {...} comm="trqauthd"'],
    unless: ['permissive=1'],
    level: 'warning',
    meaning: 'SELinux stopped a daemon from doing something. The braces say what.',
    causes: [
      'SELinux is enforcing, and has no policy for the scheduler or its folders. `setenforce 0` shows whether that is all.',
    ],
    next: ['getenforce', 'ausearch -m avc -ts today'],
    source: 'Linux',
    samples: [
      'avc: denied { name_connect } for pid=9 comm="pbs_mom" dest=15001',
      'avc: denied { write } for pid=9 comm="trqauthd" name="tmp"',
    ],
  },
} satisfies Messages;
