import type { Messages } from '../../message';

/** What keeps the scheduler's packages from being fetched, made or installed. */
export const PACKAGES_MESSAGES = {
  'daemon.package-not-offered': {
    printedBy: 'system',
    wordings: [
      'Unable to locate package torque',
      "Package 'torque-{part}' has no installation candidate",
      'No package torque{...}available',
      'No match for argument: torque',
    ],
    level: 'info',
    meaning: "The system's repositories have no package of Torque.",
    causes: [
      'Debian and Ubuntu have dropped it from their newer releases. Build it from source, or take OpenPBS.',
      'On Red Hat and its kin it comes from EPEL, which is not enabled or has none for this release.',
    ],
    source: 'apt, yum and dnf',
    samples: [
      "E: Package 'torque-server' has no installation candidate",
      'No package torque-mom available.',
    ],
  },

  'daemon.packages-conflict': {
    printedBy: 'system',
    wordings: [
      'from install of torque{...}conflicts with',
      'from install of openpbs{...}conflicts with',
      'from install of pbspro{...}conflicts with',
    ],
    level: 'info',
    meaning: 'Another installed package has files of the same names.',
    causes: [
      "It is another scheduler, Slurm's wrappers for Torque's commands, or another build of this one. Remove it first.",
    ],
    source: 'rpm',
    samples: [
      'file /usr/bin/qstat from install of torque-client conflicts with file from package x',
      'file /opt/pbs/bin/qstat from install of openpbs-client conflicts with file from package x',
      'file /opt/pbs/bin/qstat from install of pbspro-client conflicts with file from package x',
    ],
  },

  'daemon.build-lacks-tcl': {
    printedBy: 'system',
    wordings: [
      'Tcl was requested but not found',
      'Tk was requested but not found',
      'install is broken. Rerun configure',
      'cannot build GUI without Tk',
      'Could not determine Tcl version',
      'Could not determine Tk version',
    ],
    level: 'info',
    needs: 'context',
    meaning: 'The build cannot use Tcl or Tk.',
    causes: [
      'Their development packages are not installed. Torque builds without them, given `--disable-gui --without-tcl`.',
    ],
    source: 'OpenPBS m4/with_tcl.m4; Torque buildutils/tac_tcltk.m4',
  },

  'daemon.build-lacks-hwloc': {
    printedBy: 'system',
    wordings: {
      torque: ['requires the hwloc development package', 'libhwloc does not look like'],
    },
    level: 'info',
    meaning: 'Cpusets and cgroups need hwloc, and `configure` found none that it can use.',
    causes: [
      "`hwloc-devel` is not installed, or the system's is too old. Build one, as `contrib/hwloc_install.sh` does, and give `--with-hwloc-path`.",
      'Its `.pc` file is not in `PKG_CONFIG_PATH`.',
    ],
    source: 'Torque configure.ac',
  },

  'daemon.maui-build-lacks-torque': {
    printedBy: 'system',
    wordings: {
      torque: ["can't find pbs-config or libpbs.a", 'At least one Resource Manager must'],
    },
    level: 'info',
    meaning: "Maui's `configure` did not find Torque.",
    causes: [
      "`--with-pbs` must name Torque's prefix, which holds `bin/pbs-config`, and not its spool or its source.",
      "Torque's development package is not installed.",
    ],
    source: 'Maui configure.ac',
  },

  'daemon.maui-build-clashes': {
    printedBy: 'system',
    wordings: {
      torque: ["conflicting types for 'get_svrport'", "conflicting types for 'openrm'"],
    },
    level: 'info',
    meaning: "Maui's `MPBSI.c` declares a function differently from Torque's header.",
    causes: [
      'This Maui was written for an older Torque. Make the declarations at the top of `MPBSI.c` match the header, or take a later Maui.',
    ],
    source: 'GCC, with Maui MPBSI.c',
  },

  'daemon.build-lacks-configure': {
    printedBy: 'system',
    wordings: ['./configure: No such file', './configure: not found'],
    level: 'info',
    needs: 'context',
    meaning: 'This folder has no `configure`.',
    causes: [
      'A checkout from Git has none until `./autogen.sh` is run, which needs `autoconf`, `automake` and `libtool`.',
      'It is not the top folder of the source.',
    ],
    source: 'bash and dash',
  },

  'daemon.build-package-not-offered': {
    printedBy: 'system',
    wordings: ['No match for argument: {name}-devel', 'No package {name}-devel available'],
    unless: ['torque-devel'],
    level: 'info',
    needs: 'context',
    meaning: 'No enabled repository has that development package.',
    causes: [
      'From release 8 on, Red Hat and its kin keep many in PowerTools or CRB, which is off at first. Others are in EPEL.',
      'It has another name in this release.',
    ],
    next: ['dnf repolist --all'],
    source: 'yum and dnf',
    samples: ['No match for argument: libical-devel', 'No package hwloc-devel available.'],
  },

  'daemon.installer-not-executable': {
    printedBy: 'system',
    wordings: [
      'torque-package-{part}.sh: Permission denied',
      './torque.setup: Permission denied',
      './autogen.sh: Permission denied',
      './configure: Permission denied',
    ],
    level: 'info',
    needs: 'context',
    meaning: 'The script may not be run as a program.',
    causes: [
      'A copy or a zip archive lost its mode. Run `chmod +x` on it.',
      'Its file system is mounted `noexec`, or is NFS on which root has no rights.',
    ],
    source: 'bash',
    samples: ['./torque-package-mom-linux-x86_64.sh: Permission denied'],
  },
} satisfies Messages;
