import type { Messages } from '../../message';

/** What init scripts, the loader and the embedded Python say of a broken installation. */
export const INSTALLATION_MESSAGES = {
  'daemon.startup-failed': {
    printedBy: 'system',
    wordings: {
      both: [
        'pbs_server failed to start',
        'initialization aborted',
        'pbsd_init failed',
        'local initialization failed, terminating',
      ],
      pbs: [
        'startup failed, exit {status} aborting',
        'Error starting pbs server',
        'Failed to start Portable Batch System',
      ],
      torque: ['trqauthd could not start', 'Failed to start TORQUE'],
    },
    level: 'error',
    family: 'daemon-will-not-start',
    isEffect: true,
    meaning:
      'A daemon gave up as it started. The line before this one, or the end of its log, says why.',
    causes: [
      'Its host name does not resolve, or resolves to loopback.',
      'Its database or a configuration file cannot be read.',
      'An earlier copy still holds its lock or port.',
    ],
    next: ['tail -n 40 $PBS_HOME/*_logs/"$(date +%Y%m%d)"'],
    source:
      'OpenPBS cmds/scripts/pbs_init.d.in, cmds/scripts/pbs_habitat.in, server/pbsd_init.c, server/pbsd_main.c, scheduler/pbs_sched_utils.cpp, cmds/scripts/pbs.service.in; Torque torque.setup.in, server/pbsd_main.c, scheduler.cc/pbs_sched.c, daemon_client/trq_auth_daemon.c, contrib/systemd/pbs_mom.service.in',
    samples: ['startup failed, exit 1 aborting'],
  },

  'daemon.unit-failed': {
    printedBy: 'system',
    wordings: [
      'pbs.service: Failed with result',
      'pbs.service: Control process exited',
      'Job for pbs.service failed',
      'Job for pbs_server.service failed',
      'Job for pbs_mom.service failed',
      'Job for trqauthd.service failed',
      'Unit pbs_{daemon}.service entered failed state',
      'pbs_{daemon}.service: Failed with result',
      'pbs_{daemon}.service: main process exited',
      'pbs_{daemon}.service: Main process exited',
      'ExecStart={path}/pbs_{name} {...}status=1/FAILURE',
      'ExecStart={path}/pbs_{name} {...}status=3/NOTIMPLEMENTED',
      'ExecStart={path}/trqauthd {...}status=1/FAILURE',
    ],
    level: 'error',
    family: 'daemon-will-not-start',
    isEffect: true,
    meaning: 'systemd saw the daemon fail or exit. Its own log says why.',
    causes: [
      'Its host name does not resolve, or resolves to loopback.',
      'Its database or configuration cannot be read.',
      'An earlier copy still holds its lock or port.',
    ],
    next: ["journalctl -u 'pbs*' -n 40", 'tail -n 40 $PBS_HOME/*_logs/"$(date +%Y%m%d)"'],
    source: 'systemd',
    samples: [
      'Unit pbs_server.service entered failed state',
      'pbs_server.service: Failed with result',
      'pbs_server.service: main process exited',
      'pbs_server.service: Main process exited',
      'ExecStart=/opt/pbs/libexec/pbs_init.d start (code=exited, status=1/FAILURE)',
      'ExecStart=/usr/sbin/pbs_server -F (code=exited, status=3/NOTIMPLEMENTED)',
      'ExecStart=/usr/sbin/trqauthd -F (code=exited, status=1/FAILURE)',
    ],
  },

  'daemon.daemon-not-running': {
    printedBy: 'system',
    wordings: {
      both: [
        'pbs_server is not running',
        'pbs_mom is not running',
        'pbs_sched is not running',
        'pbs_{daemon} dead but',
        'pbs_server is stopped',
        'pbs_mom is stopped',
      ],
      pbs: ['pbs_comm is not running'],
      torque: ['trqauthd dead but', 'trqauthd is stopped'],
    },
    level: 'error',
    family: 'daemon-will-not-start',
    isEffect: true,
    meaning:
      'The daemon is not running. If it was just started, it exited at once, and the end of its log says why.',
    causes: [
      "The host's name resolves to loopback in `/etc/hosts`; that stops all but the scheduler.",
      'The data service or the embedded Python failed.',
      'It is switched off by `PBS_START_` in `/etc/pbs.conf`.',
      'An earlier copy left its lock or port, or a file of its configuration is wrong or missing: the end of its log says which.',
    ],
    next: ['getent hosts $(hostname)', 'tail -n 40 $PBS_HOME/*_logs/"$(date +%Y%m%d)"'],
    source:
      "OpenPBS cmds/scripts/pbs_init.d.in; Torque 2.5 contrib/init.d/pbs_server; Torque tools/init.d/pbs; Red Hat's init functions",
    samples: ['pbs_server dead but'],
  },

  'daemon.will-not-stop': {
    printedBy: 'system',
    wordings: { pbs: ['Unable to stop PBS'] },
    level: 'warning',
    meaning: 'A daemon did not end when it was told to.',
    causes: ['It hangs on a file system, or waits for the database or a MoM.'],
    next: ['ps -eo pid,stat,wchan,args | grep pbs_'],
    source: 'OpenPBS cmds/scripts/pbs_init.d.in',
  },

  'daemon.installation-incomplete': {
    printedBy: 'system',
    wordings: {
      pbs: [
        'pbs_habitat is missing',
        'PBS_EXEC directory does not exist',
        'PBS_EXEC is not set',
        'PBS_HOME is not set',
        'Unable to locate PBS executables',
        'A required PBS executable is missing',
        'Could not obtain PBS version from qstat',
        '*** Version mismatch',
        'The PBS commands are missing in',
        '*** No configuration file found',
        'Unable to locate PBS Pro executables',
        'A required PBS Pro executable is missing',
        'Could not obtain PBS Pro version from qstat',
        'PBS Data Sevice Config files not found',
        'PBS datastore schema file not found',
      ],
    },
    level: 'error',
    family: 'daemon-will-not-start',
    meaning: 'The installation is incomplete, or `/etc/pbs.conf` does not describe it.',
    causes: [
      '`PBS_EXEC` or `PBS_HOME` is wrong.',
      '`pbs_postinstall` was not run after `make install`.',
      '`qstat` cannot run, for lack of a shared library.',
      'Packages of two versions are mixed.',
    ],
    next: ['cat /etc/pbs.conf; /opt/pbs/bin/qstat --version'],
    source:
      'OpenPBS cmds/scripts/pbs_init.d.in, cmds/scripts/pbs_habitat.in, cmds/scripts/pbs_postinstall.in; OpenPBS lib/Libdb/pgsql/pbs_db_utility',
  },

  'daemon.library-missing': {
    printedBy: 'system',
    wordings: [
      'error while loading shared libraries: libpbs',
      'error while loading shared libraries: libtorque',
      'libpbs.so{version}: cannot open shared object',
      'libtorque.so{version}: cannot open shared object',
    ],
    refines: 'daemon.other-library-missing',
    level: 'error',
    family: 'daemon-will-not-start',
    meaning:
      "The dynamic linker cannot find the scheduler's own library, so the program does not start.",
    causes: [
      "PBS's `lib` folder is not on the library path: add it in `/etc/ld.so.conf.d` and run `ldconfig`, or set `LD_LIBRARY_PATH`.",
      'The program was built against another version.',
      'The library is not installed on this node.',
    ],
    next: ['ldd $(command -v qstat)'],
    source: 'The GNU dynamic linker',
    samples: ['libpbs.so2: cannot open shared object', 'libtorque.so2: cannot open shared object'],
  },

  'daemon.other-library-missing': {
    printedBy: 'system',
    wordings: ['error while loading shared libraries', 'cannot open shared object file'],
    level: 'warning',
    needs: 'context',
    meaning: 'The dynamic linker cannot find a shared library, so the program does not start.',
    causes: [
      'The library is not installed on this host, or only in another version.',
      'Its folder is not in `LD_LIBRARY_PATH` or `ld.so.conf`, as when a module was loaded at login but not in the job.',
      'Only the login host has it, or it lies on a file system that the node or the container does not mount.',
    ],
    next: ['ldd PROGRAM'],
    source: 'The GNU dynamic linker',
  },

  'daemon.symbol-missing': {
    printedBy: 'system',
    wordings: ['symbol lookup error', 'undefined symbol:', "' not found (required by"],
    level: 'warning',
    needs: 'context',
    meaning: 'A program loaded another version of a library than the one it was built against.',
    causes: [
      '`LD_LIBRARY_PATH`, a module or a conda environment puts a different library first.',
      'It was built on a newer system than this host runs.',
    ],
    next: ['ldd PROGRAM'],
    source: 'The GNU dynamic linker',
  },

  'daemon.python-mismatch': {
    printedBy: 'server',
    wordings: {
      both: ['undefined symbol: Py{}', 'undefined symbol: _Py{}'],
      pbs: [
        'could not load python types into the interpreter',
        'in pbs_python_load_python_types',
        'Failed to start Python interpreter',
      ],
    },
    refines: 'daemon.symbol-missing',
    level: 'error',
    family: 'daemon-will-not-start',
    meaning:
      "PBS's embedded Python cannot import its modules, so the server cannot start and hooks fail.",
    causes: [
      "PBS was built against a different Python than it finds now, or against one with a static `libpython`, as under `/usr/local` or conda: rebuild with the system's Python.",
      '`PYTHONHOME` or `PYTHONPATH` points elsewhere.',
    ],
    next: ['ldd /opt/pbs/bin/pbs_python; command -v python3'],
    source:
      'OpenPBS lib/Libpython/pbs_python_external.c, modules/python/pbs_v1_module_init.c, server/pbsd_main.c; the GNU dynamic linker',
    samples: ['undefined symbol: Pyx', 'undefined symbol: _Pyx'],
  },

  'hook.python-not-restarted': {
    printedBy: 'server',
    wordings: { pbs: ['Failed to restart Python interpreter', 'Python interpreter not started'] },
    level: 'error',
    family: 'hook-fails',
    meaning: "The server's embedded Python is not running, so its hooks cannot run.",
    causes: [
      'Python or its modules were upgraded or removed while the server ran. The lines before this one name what did not load.',
    ],
    next: ['ldd /opt/pbs/bin/pbs_python; command -v python3'],
    source: 'OpenPBS server/node_manager.c, server/hook_func.c',
  },
} satisfies Messages;
