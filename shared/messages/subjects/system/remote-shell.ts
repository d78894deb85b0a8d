import type { Messages } from '../../message';

/** What ssh and scp say when a MoM copies output or a launcher starts tasks, and what MUNGE and Kerberos say. */
export const REMOTE_SHELL_MESSAGES = {
  'auth.ssh-host-key': {
    printedBy: 'system',
    wordings: ['Host key verification failed', 'REMOTE HOST IDENTIFICATION HAS CHANGED'],
    level: 'warning',
    needs: 'context',
    meaning:
      "`ssh` or `scp` does not trust the other host's key, and cannot ask in a batch job. Output is then not copied back, and MPI cannot start on other nodes.",
    causes: [
      'The host is missing from `known_hosts` under the name that is used.',
      'The host was reinstalled and has a new key.',
      "The file system is shared, and `$usecp` in the MoM's configuration would avoid `scp`.",
    ],
    next: ['ssh -o BatchMode=yes HOST true'],
    source: 'OpenSSH',
  },

  'auth.ssh-no-key': {
    printedBy: 'system',
    wordings: [
      'Permission denied (publickey',
      'Permission denied, please try again',
      'Permission denied (gssapi',
    ],
    level: 'warning',
    needs: 'context',
    meaning:
      '`ssh` or `scp` needs a password, which a batch job cannot give. Output is then not copied back, and MPI cannot start on other nodes.',
    causes: [
      'The user has no key between the hosts, the key has a passphrase, or `~/.ssh` has wrong permissions.',
      "The file system is shared, and `$usecp` in the MoM's configuration would avoid `scp`.",
      "An MPI launcher or a tool uses `ssh` between the job's nodes, where the site allows only the scheduler's own launch.",
    ],
    next: ['ssh -o BatchMode=yes HOST true'],
    source: 'OpenSSH',
  },

  'auth.ssh-cannot-connect': {
    printedBy: 'system',
    wordings: [
      'ssh: connect to host {host} port',
      'ssh: Could not resolve hostname',
      'ssh_exchange_identification:',
      'kex_exchange_identification:',
    ],
    level: 'warning',
    needs: 'context',
    meaning:
      '`ssh` or `scp` cannot reach the other host. Output is then not copied back, and MPI cannot start on other nodes.',
    causes: [
      "The node cannot resolve or route to that name, as with a login node's public name.",
      '`sshd` there is down, or drops connections beyond `MaxStartups` when many jobs end at once.',
      'A tool takes the entries of `$PBS_NODEFILE` for hosts that it can log in to, which on a Cray are mere numbers.',
    ],
    next: ['getent hosts HOST'],
    source: 'OpenSSH',
    samples: ['ssh: connect to host head01 port'],
  },

  'auth.ssh-file-modes': {
    printedBy: 'system',
    wordings: [
      'Bad owner or permissions on',
      'UNPROTECTED PRIVATE KEY FILE',
      'bad ownership or modes for',
    ],
    level: 'warning',
    needs: 'context',
    meaning: '`ssh` ignores a key or a configuration file because others could change or read it.',
    causes: [
      'The home directory or `.ssh` is writable by the group, or the key is readable by others.',
    ],
    next: ['ls -ld ~ ~/.ssh ~/.ssh/*'],
    source: 'OpenSSH 9.2',
  },

  'auth.ssh-noisy-shell': {
    printedBy: 'system',
    wordings: ['Received message too long'],
    level: 'warning',
    needs: 'context',
    meaning: "The copy failed because the user's shell on the other host printed something first.",
    causes: ['`.bashrc` or `.cshrc` prints text even when the shell is not interactive.'],
    next: ['ssh HOST true'],
    source: 'OpenSSH 9.2',
  },

  'auth.ssh-no-sftp': {
    printedBy: 'system',
    wordings: ['subsystem request failed on channel'],
    level: 'warning',
    needs: 'context',
    meaning:
      '`scp` failed because the other host offers no SFTP, which it uses from OpenSSH 9.0 on.',
    causes: [
      'Its `sshd_config` has no working `Subsystem sftp` line. `scp -O` uses the old protocol.',
    ],
    source: 'OpenSSH 9.2',
  },

  'auth.ssh-no-common-method': {
    printedBy: 'system',
    wordings: [
      'no matching key exchange method found',
      'no matching host key type found',
      'no matching cipher found',
    ],
    level: 'warning',
    needs: 'context',
    meaning: "The two hosts' versions of OpenSSH have no method in common.",
    causes: ['One is far older than the other, or a crypto policy forbids the old methods.'],
    source: 'OpenSSH 9.2',
  },

  'auth.ssh-other-openssl': {
    printedBy: 'system',
    wordings: ['OpenSSL version mismatch. Built against'],
    level: 'warning',
    needs: 'context',
    meaning:
      'A program, most often `ssh`, loaded another OpenSSL than it was built for. An MPI launcher or a copy that uses `ssh` then fails.',
    causes: [
      "The job's `LD_LIBRARY_PATH`, as from conda, Spack or a module, puts its own OpenSSL first. Take that folder out, or have MPI launch without `ssh`, as with Hydra's `-launcher fork` on one node.",
      'OpenSSL was upgraded on this host, and OpenSSH was not.',
    ],
    next: ['ldd /usr/bin/ssh  # in a job'],
    source: 'OpenSSH',
  },

  'auth.munge-expired': {
    printedBy: 'system',
    wordings: ['Rewound credential', 'decode failed with `Expired credential'],
    refines: ['auth.munge-credential-refused', 'auth.invalid-credential'],
    level: 'error',
    family: 'authentication-fails',
    needs: 'context',
    meaning: 'MUNGE refused the credential because of its time.',
    causes: ['The clocks of the two hosts differ by more than five minutes.'],
    next: ['munge -n | ssh HOST unmunge'],
    source: 'MUNGE 0.5.15',
  },

  'auth.munge-key-unusable': {
    printedBy: 'system',
    wordings: [
      'Keyfile is insecure',
      'Failed to find keyfile',
      'Keyfile must be at least',
      'munged: Error:',
    ],
    level: 'error',
    family: 'authentication-fails',
    needs: 'context',
    meaning: '`munged` will not start, so nothing on this host can authenticate with MUNGE.',
    causes: [
      "`/etc/munge/munge.key` is missing, or is not the `munge` user's alone with mode 400.",
      'Its folders under `/var` and `/run` have the wrong owner, or others may write to them.',
    ],
    next: ['ls -ld /etc/munge /etc/munge/munge.key /var/log/munge /run/munge'],
    source: 'MUNGE 0.5.15',
  },

  'auth.kerberos-no-kdc': {
    printedBy: 'system',
    wordings: ['Cannot contact any KDC for', 'Cannot find KDC for'],
    level: 'error',
    family: 'authentication-fails',
    needs: 'context',
    meaning: 'This host cannot reach a Kerberos server for the realm.',
    causes: ['`/etc/krb5.conf` names the wrong realm or server, or a firewall blocks port 88.'],
    next: ['KRB5_TRACE=/dev/stderr kvno host/HOST'],
    source: 'MIT Kerberos 1.20',
  },

  'auth.kerberos-old-key': {
    printedBy: 'system',
    wordings: [
      'Key version number for principal in key table is incorrect',
      'Key version is not available',
      'Decrypt integrity check failed',
    ],
    level: 'error',
    family: 'authentication-fails',
    needs: 'context',
    meaning: "The key in the host's keytab is not the one that the Kerberos server has now.",
    causes: [
      'The keytab was exported again, which changes the key, and this host has the older copy.',
    ],
    next: ['klist -k'],
    source: 'MIT Kerberos 1.20',
  },

  'start.job-ticket-not-stored': {
    printedBy: 'mom',
    wordings: {
      pbs: [
        'Could not resolve ccache name',
        'Could not initialize cache',
        'Could not store credentials',
        'krb5_afslog failed',
        'sending credential to mom failed',
        'could not send credentials to sisters',
        'failed to set credentials for task',
      ],
    },
    level: 'error',
    family: 'job-fails-to-start',
    meaning:
      "The owner's Kerberos ticket could not be put in place for the job, which may then be unable to reach its files.",
    causes: [
      "The node's `/tmp` is full, or its Kerberos or AFS client is not set up.",
      "The server's `cred_renew_tool` returns a ticket that is not valid.",
    ],
    next: ["qmgr -c 'list server cred_renew_tool'"],
    source: 'OpenPBS resmom/renew_creds.c, server/req_cred.c, resmom/start_exec.c',
  },

  'script.program-for-other-system': {
    printedBy: 'job',
    wordings: [
      'wrong ELF class',
      'cannot execute binary file',
      'cannot execute: required file not found',
    ],
    level: 'info',
    needs: 'context',
    meaning: 'The program cannot run on this node.',
    causes: [
      "It was built for another architecture, or a script's `#!` line names a missing interpreter or ends in a Windows line break.",
    ],
    source: 'glibc 2.36; bash 5.2',
  },

  'script.library-not-mapped': {
    printedBy: 'job',
    wordings: ['failed to map segment from shared object'],
    refines: 'daemon.other-library-missing',
    level: 'warning',
    needs: 'context',
    meaning: 'A library was found, and could not be loaded into memory.',
    causes: [
      "The job's `vmem` or `pvmem` limit is too small even to start the program.",
      'The library is on a file system that is mounted `noexec`.',
    ],
    source: 'glibc 2.36',
  },
} satisfies Messages;
