import type { Messages } from '../../message';

/** What stops a build of the scheduler, or of a program that links with it. */
export const BUILDING_MESSAGES = {
  'daemon.build-lacks-task-manager': {
    printedBy: 'system',
    wordings: ['TM support requested but not found'],
    level: 'info',
    meaning:
      "Open MPI's `configure` could not link with the scheduler's task manager library. `config.log` has the linker's reason.",
    causes: [
      "The scheduler's development package is not installed, or `--with-tm` names the wrong folder.",
      "The linker does not search the library's folder: add it to `LDFLAGS` or `LIBRARY_PATH`.",
      "`libpbs` needs libraries that the link lacks, such as OpenSSL's or zlib, or `pbs-config` is not on the `PATH`.",
    ],
    next: ['pbs-config --libs'],
    source: "Open MPI's configure, as public reports quote it",
  },

  'daemon.build-needs-packages': {
    printedBy: 'system',
    wordings: ['is needed by openpbs', 'is needed by pbspro', 'is needed by torque'],
    level: 'info',
    needs: 'context',
    meaning: '`rpm` misses a package that the scheduler needs.',
    causes: [
      'It is not installed, or lies in a repository that is not enabled, such as EPEL or PowerTools.',
      'The package was built for another release of the system.',
      'The host is Debian or Ubuntu, whose packages `rpm` does not see.',
    ],
    source: 'rpm, as public reports quote it',
  },

  'daemon.named-localhost': {
    printedBy: 'comm',
    wordings: { pbs: ['ready (pid={}), Proxy Name:localhost'] },
    refines: 'daemon.started',
    level: 'warning',
    family: 'daemon-will-not-start',
    meaning:
      "PBS takes this host's name to be `localhost`. The server, the MoM and `pbs_comm` need a name with a real address, and exit just after they start.",
    causes: [
      'The host has no name of its own, or `/etc/hosts` gives that name a loopback address. Mend that, and `PBS_SERVER` in `/etc/pbs.conf`.',
    ],
    next: ['getent hosts $(hostname)'],
    source: 'OpenPBS server/pbs_comm.c',
    samples: ['ready (pid=7), Proxy Name:localhost'],
  },

  'daemon.build-lacks-macro': {
    printedBy: 'system',
    wordings: ['possibly undefined macro', 'Libtool library used but'],
    level: 'info',
    needs: 'context',
    meaning:
      '`autoconf` or `automake` lacks a macro, so no working `configure` was made. The macro that it names may only stand inside the missing one.',
    causes: [
      "A package that the build needs is not installed: `pkg-config`, `libtool`, or a library's development package, such as that of OpenSSL, libxml2 or hwloc. Install it, and run `autogen.sh` again.",
      'The autotools are older than the source needs. The archive of a release has its `configure` ready.',
    ],
    source: 'Autoconf 2.71, autom4te; Automake 1.16',
  },

  'daemon.build-lacks-compiler': {
    printedBy: 'system',
    wordings: [
      'no acceptable C compiler found',
      'compiler cannot create executables',
      'preprocessor "{program}" fails sanity check',
    ],
    level: 'info',
    needs: 'context',
    meaning: "`configure` has no working compiler. `config.log` has the compiler's own error.",
    causes: [
      "`gcc`, `g++` or the C library's development package is not installed on this host, or the compiler's module is not loaded.",
      '`CFLAGS`, `LDFLAGS` or `LIBS` names an option or a library that does not exist.',
    ],
    source: 'Autoconf 2.71, c.m4 and lang.m4',
    samples: ['C++ preprocessor "/lib/cpp" fails sanity check'],
  },

  'daemon.build-lacks-header': {
    printedBy: 'system',
    wordings: ['error: {header}.h: No such file', 'fatal error: {header}.hpp: No such file'],
    unless: ['Python.h'],
    level: 'info',
    needs: 'context',
    meaning: 'The compiler did not find that header.',
    causes: [
      "The development package that holds it is not installed. `tm.h`, `pbs_ifl.h` and `pbs_error.h` are in the scheduler's own.",
      'It lies outside the usual paths, as in `/opt/pbs/include` or `/usr/include/torque`, and needs a `--with-` option or `CPPFLAGS`.',
      'The source is written for another version, which had that header.',
    ],
    source: 'GCC 12',
    samples: ['fatal error: tm.h: No such file', 'fatal error: list.hpp: No such file'],
  },

  'daemon.build-lacks-link-library': {
    printedBy: 'system',
    wordings: ['ld: cannot find -l{name}'],
    level: 'info',
    needs: 'context',
    meaning: 'The linker did not find the library that is named after `-l`.',
    causes: [
      'Its development package is not installed, so only the numbered `.so` file exists, or none.',
      'Its folder, such as `/opt/pbs/lib`, is not in `LDFLAGS` or `LIBRARY_PATH`.',
      'The build is for the other scheduler: PBS has `libpbs`, and Torque `libtorque`.',
    ],
    source: 'GNU ld 2.40',
    samples: ['/usr/bin/ld: cannot find -ltorque'],
  },

  'daemon.build-lacks-function': {
    printedBy: 'system',
    wordings: ['undefined reference to `pbs_{name}', 'undefined reference to `tm_{name}'],
    level: 'info',
    meaning: "The linker did not find one of the scheduler's functions.",
    causes: [
      'The program or binding is written for another release, or for the other scheduler.',
      'Torque\'s library is compiled as C++ in later releases, and a C program cannot link with a function that is not declared `extern "C"`.',
      'The link lacks `-lpbs` or `-ltorque`, or has it before the files that need it.',
    ],
    next: ['pbs-config --libs'],
    source: 'GNU ld 2.40; Torque include/pbs_ifl.h',
    samples: ["undefined reference to `pbs_connect'", "undefined reference to `tm_init'"],
  },
} satisfies Messages;
