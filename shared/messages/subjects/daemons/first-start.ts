import type { Messages } from '../../message';

/** What stands between `make install`, or a package, and daemons that run. */
export const FIRST_START_MESSAGES = {
  'daemon.probe-found-wrong-mode': {
    printedBy: 'client',
    wordings: { pbs: ['(-rw{mode} {...}) needs to be (', '(drw{mode} {...}) needs to be ('] },
    level: 'warning',
    needs: 'context',
    meaning: '`pbs_probe` found that the file on the line above has the wrong owner or mode.',
    causes: [
      'A copy, `chown` or `chmod -R` changed it, or `pbs_iff` and `pbs_rcp` were never made setuid. `pbs_probe -f` mends modes.',
    ],
    source: 'OpenPBS tools/pbs_probe.c',
    samples: [
      '(-rwxr-xr-x , root , root) needs to be (-rwsr-xr-x , root, group id < 10)',
      '(drwxr-xr-x , root , root) needs to be (drwxrwxrwt , root, group id < 10)',
    ],
  },

  'daemon.program-not-found': {
    printedBy: 'system',
    wordings: [
      'pbs_server: command not found',
      'pbs_mom: command not found',
      'pbs_sched: command not found',
      'trqauthd: command not found',
      'showq: command not found',
      'maui: command not found',
      'pbs_server: not found',
      'trqauthd: not found',
      'pbs_mom: not found',
      'pbs_sched: not found',
    ],
    level: 'warning',
    meaning: "The scheduler's programs are not on the `PATH`.",
    causes: [
      'They lie in `sbin` and `bin` under `/usr/local`, `/opt/pbs` or the `--prefix` of the build, and `sudo` resets the `PATH`. Add both folders in a shell of root.',
      '`make install` was not run, or this host lacks the package with that daemon.',
    ],
    next: ['ls /usr/local/sbin /opt/pbs/sbin'],
    source: 'bash, dash and sudo',
  },

  'daemon.service-has-wrong-path': {
    printedBy: 'system',
    wordings: [
      'sbin/pbs_{daemon}: No such file or directory',
      'sbin/trqauthd: No such file or directory',
      'sbin/maui: No such file or directory',
      'Failed at step EXEC spawning {path}/pbs_{daemon}',
      'ExecStart={path}/pbs_{name} {...}status=203/EXEC',
      'ExecStart={path}/trqauthd {...}status=203/EXEC',
    ],
    level: 'error',
    family: 'daemon-will-not-start',
    meaning: 'The init script or unit looks for the daemon where it is not.',
    causes: [
      'It was installed under another prefix: correct `PBS_DAEMON`, `MAUI_PREFIX` or `ExecStart`.',
      'Only the script was copied to this host, and not the package with the daemon.',
    ],
    source: 'The shell and systemd, with Torque contrib/init.d and Maui etc/maui.d',
    samples: [
      '/bin/bash: /usr/local/sbin/pbs_mom: No such file or directory',
      'Failed at step EXEC spawning /opt/torque/pbs_mom',
      'ExecStart=/usr/sbin/pbs_mom -F (code=exited, status=203/EXEC)',
      'ExecStart=/usr/sbin/trqauthd -F (code=exited, status=203/EXEC)',
    ],
  },

  'daemon.init-script-for-other-system': {
    printedBy: 'system',
    wordings: [
      'init.d/functions: No such file',
      "Can't open /etc/rc.d/init.d/functions",
      '/etc/rc.status: No such file',
      '/lib/lsb/init-functions: No such file',
    ],
    level: 'warning',
    needs: 'context',
    meaning: 'The init script was written for another distribution.',
    causes: [
      "Torque's `contrib/init.d` has one for each: plain names for Red Hat, and `debian.` or `suse.` in front for those. Under systemd, take the units in `contrib/systemd`.",
      'A minimal system or container lacks the package `initscripts` or `lsb-base`.',
    ],
    source: 'The shell, with Torque contrib/init.d',
  },

  'daemon.setup-lacks-trqauthd': {
    printedBy: 'system',
    wordings: { torque: ['trqauthd failed to start!!!'] },
    level: 'error',
    isEffect: true,
    meaning: '`torque.setup` stopped, since it could not start `trqauthd`.',
    causes: [
      '`trqauthd` is not on the `PATH`, or does not find `libtorque` until `ldconfig` is run.',
      'The name in `server_name` does not resolve.',
      'The script was not run as root, or the socket of an earlier `trqauthd` is left in `/tmp`.',
    ],
    source: 'Torque torque.setup.in',
  },

  'daemon.setup-not-admitted': {
    printedBy: 'system',
    wordings: { torque: ['cannot set TORQUE admins'] },
    level: 'warning',
    isEffect: true,
    meaning: '`torque.setup` could not name the first manager, and made no queue.',
    causes: [
      'The name that `hostname` prints, the one in `server_name` and the first on its line of `/etc/hosts` differ, or resolve to loopback.',
      '`pbs_server` or `trqauthd` did not start, as when `libtorque` is not found.',
    ],
    next: ['hostname -f', 'cat $PBS_HOME/server_name'],
    source: 'Torque 4.2 torque.setup',
  },

  'daemon.service-user-missing': {
    printedBy: 'system',
    wordings: {
      pbs: ['PBS_DAEMON_SERVICE_USER {user} does not exist'],
      torque: ['user maui does not exist', 'to primary admin user', 'to primary admin group'],
    },
    level: 'error',
    family: 'daemon-will-not-start',
    meaning: 'The scheduler cannot run as the account that is named for it.',
    causes: [
      "That account does not exist. Maui's sample init script assumes one called `maui`.",
      'Maui was started by someone who is neither root nor the first user of `ADMIN1`.',
    ],
    source:
      'OpenPBS cmds/scripts/pbs_postinstall.in; Maui Server.c, contrib/service-scripts/redhat.maui.d',
    samples: ['*** PBS_DAEMON_SERVICE_USER sched does not exist'],
  },

  'daemon.clienthost-invalid': {
    printedBy: 'system',
    wordings: { pbs: ['Invalid entry in {path}mom_priv/config', 'for clienthost: '] },
    level: 'error',
    family: 'daemon-will-not-start',
    meaning: "A `$clienthost` in the MoM's configuration is no usable host name.",
    causes: [
      "It is still the package's placeholder: changing `PBS_SERVER` in `/etc/pbs.conf` does not change `mom_priv/config`.",
      'The name is not in `/etc/hosts` or DNS on this node.',
    ],
    next: ['cat $PBS_HOME/mom_priv/config'],
    source: 'OpenPBS 19.1 cmds/scripts/pbs_habitat.in',
    samples: ['*** Invalid entry in /var/spool/pbs/mom_priv/config', '*** for clienthost: head01'],
  },

  'daemon.address-not-its-own': {
    printedBy: 'daemon',
    wordings: ['Cannot assign requested address (99) in main, bind'],
    level: 'error',
    family: 'daemon-will-not-start',
    meaning: "The host's name resolves to an address that this machine does not have.",
    causes: [
      '`/etc/hosts` or DNS has an old or mistyped address, as after DHCP gave a new one.',
      'The interface was not up yet when the daemon started.',
    ],
    next: ['getent hosts "$(hostname)"', 'ip -brief address'],
    source: 'Torque scheduler.cc/pbs_sched.c',
  },

  'daemon.cannot-drop-groups': {
    printedBy: 'daemon',
    wordings: { torque: ['Unable to drop secondary groups'] },
    level: 'error',
    family: 'daemon-will-not-start',
    meaning: 'The daemon may not set its own groups, so it stops.',
    causes: [
      'It runs in a container or user namespace without that privilege.',
      'SELinux or AppArmor forbids it.',
    ],
    source: 'Torque server/pbsd_init.c',
  },

  'database.still-connecting': {
    printedBy: 'server',
    wordings: { pbs: ['continuing in background.'] },
    level: 'warning',
    needs: 'context',
    isEffect: true,
    meaning:
      'The server has not reached its database after several tries. It goes on trying, and answers no command until then.',
    causes: [
      "The host's name resolves to loopback or to an address that it does not have, or a firewall blocks port 15007.",
      'PostgreSQL does not start: its user is missing, does not own `PBS_HOME/datastore`, or cannot write in `/var/run/postgresql`.',
      'The datastore has a stale lock, or is recovering from a crash.',
    ],
    next: ['pbs_dataservice status', 'tail -n 40 $PBS_HOME/server_logs/"$(date +%Y%m%d)"'],
    source: 'OpenPBS server/pbs_db_func.c',
  },

  'daemon.unit-cannot-load': {
    printedBy: 'system',
    wordings: [
      'ExecStart={path}/pbs_{name} {...}status=127',
      'ExecStart={path}/trqauthd {...}status=127',
    ],
    level: 'error',
    isEffect: true,
    meaning: 'The daemon could not be loaded. Run it by hand to see what is missing.',
    causes: [
      "It does not find `libtorque` or another library: add the library's folder in `/etc/ld.so.conf.d`, and run `ldconfig`.",
      'Its init script calls a program that is not there.',
    ],
    source: 'systemd',
    samples: [
      'ExecStart=/usr/sbin/pbs_mom -F (code=exited, status=127)',
      'ExecStart=/usr/sbin/trqauthd -F (code=exited, status=127)',
    ],
  },

  'daemon.mom-line-ignored': {
    printedBy: 'mom',
    wordings: { torque: ['special command name {name} not found (ignoring line)'] },
    refines: 'daemon.mom-config-wrong',
    level: 'warning',
    meaning: 'The MoM does not know a directive in `mom_priv/config`, and runs without it.',
    causes: [
      "It is misspelt, or belongs to another release or to PBS. The server's is `$pbsserver`.",
    ],
    next: ['cat $PBS_HOME/mom_priv/config'],
    source: 'Torque resmom/parse_config.c',
    samples: ['special command name pbs_server not found (ignoring line)'],
  },

  'daemon.python-lacks-its-library': {
    printedBy: 'system',
    wordings: ["No module named 'encodings'", 'Could not find platform independent libraries'],
    refines: 'hook.python-module-missing',
    level: 'warning',
    needs: 'context',
    meaning:
      'Python cannot find its own standard library. If it is the one inside PBS, the daemon or the hook stops.',
    causes: [
      '`PYTHONHOME` or `PYTHONPATH` is set for another Python, as by conda or a module in the shell that started it.',
      'PBS was built against a Python that has been moved or upgraded, or `PBS_EXEC/python` is missing or points to another version.',
    ],
    next: ['env | grep ^PYTHON', 'ldd /opt/pbs/bin/pbs_python'],
    source: 'Python 3.11',
  },

  'daemon.asks-before-erasing': {
    printedBy: 'server',
    wordings: ['Create mode and server database exists'],
    level: 'info',
    meaning:
      '`pbs_server -t create` asks before it erases the queues and settings that the server has.',
    causes: [
      'A package or an earlier set-up has made them. Answer `y` only on a new cluster. To keep them, start the server without `-t create`.',
    ],
    source: 'OpenPBS and Torque lib/Liblog/pbs_messages.c, server/pbsd_init.c',
  },

  'daemon.setup-lacks-user': {
    printedBy: 'system',
    wordings: { torque: ['USAGE: torque.setup'] },
    level: 'info',
    meaning: '`torque.setup` did nothing but print its usage.',
    causes: ["It needs the name of the server's first manager, as in `./torque.setup root`."],
    source: 'Torque torque.setup.in',
  },
} satisfies Messages;
