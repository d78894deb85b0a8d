import type { Messages } from '../../message';

/** What MPI libraries say when a job's request, its nodes or their network do not suit them. */
export const MPI_MESSAGES = {
  'script.mpi-host-not-allocated': {
    printedBy: 'job',
    wordings: [
      'requested hosts are not included in the current allocation',
      'requested hosts is not included in the current allocation',
      'due to an invalid launch_id',
      'There are no allocated resources for the application',
    ],
    level: 'info',
    needs: 'context',
    meaning: '`mpirun` was told to use a host that the job does not have under that name.',
    causes: [
      'The host file has full names and the job short ones, or the reverse. An `mpirun` that was built for PBS needs no host file.',
      'The host file or `--host` is fixed in the script, and the job was given other nodes.',
    ],
    source: 'Open MPI 4.1; Open MPI 2, as public reports quote it',
  },

  'script.mpi-binding': {
    printedBy: 'job',
    wordings: ['would result in binding more'],
    level: 'info',
    needs: 'context',
    meaning: '`mpirun` could not bind its processes to cores.',
    causes: [
      "The job's cgroup has fewer cores than processes, as when `mpiprocs` is more than `ncpus`, or when `ncpus` counts hyperthreads.",
    ],
    source: 'Open MPI 4.1',
  },

  'script.mpi-program-missing': {
    printedBy: 'job',
    wordings: [
      'unable to find the specified executable file',
      'unable to launch the specified application as it could not',
      'Failed to find or execute the following executable',
      'execvp error on file',
    ],
    level: 'info',
    needs: 'context',
    meaning: 'The launcher could not run the program, or enter its folder, on one of the nodes.',
    causes: [
      "The script did not change to `$PBS_O_WORKDIR`, or did not load the program's module.",
      'The folder is not mounted on that node.',
      'A wrong option made the launcher take another word for the program.',
    ],
    source: 'Open MPI 4.1; MPICH 4.0; Open MPI 1.2, as public reports quote it',
  },

  'script.mpi-no-route': {
    printedBy: 'job',
    wordings: [
      'MPI processes are unable to reach each other',
      'failed to TCP connect to a peer MPI process',
      'ORTE does not know how to route a message',
    ],
    level: 'warning',
    needs: 'context',
    meaning: "The job's MPI processes cannot reach each other over the network.",
    causes: [
      'A firewall runs on the nodes, or MPI chose an interface that does not connect them, such as `docker0`.',
      'The InfiniBand port of one node is down.',
    ],
    next: ['ip -br address; ibstat  # on the node'],
    source: 'Open MPI 4.1',
  },

  'script.mpi-fabric-unused': {
    printedBy: 'job',
    wordings: [
      'error initializing an OpenFabrics device',
      'No OpenFabrics connection schemes reported',
      'no active ports detected',
    ],
    level: 'warning',
    needs: 'context',
    meaning: 'Open MPI could not use the InfiniBand device in this way, and looks for another.',
    causes: [
      'With UCX, this concerns only the old `openib` driver and does no harm: pass `--mca btl ^openib`.',
      'The port is down, and the job runs slowly over Ethernet.',
    ],
    next: ['ibstat  # on the node'],
    source: 'Open MPI 4.1',
  },

  'script.mpi-no-session-folder': {
    printedBy: 'job',
    wordings: [
      'A call to mkdir was unable to create the desired directory',
      'unable to obtain the username in order to create a path',
    ],
    level: 'warning',
    needs: 'context',
    meaning: 'Open MPI could not make its temporary folder on one of the nodes.',
    causes: [
      '`TMPDIR` is missing, full or not writable there, or the node cannot look up the user.',
    ],
    source: 'Open MPI 4.1',
  },

  'script.mpi-no-launcher': {
    printedBy: 'job',
    wordings: [
      'No available launching agents were found',
      'The value of the MCA parameter "plm_rsh_agent"',
    ],
    level: 'warning',
    needs: 'context',
    meaning: '`mpirun` has no way to start processes on other nodes.',
    causes: ['It was built without `--with-tm`, so it needs `ssh`, which is missing here.'],
    next: ["ompi_info | grep ' tm '"],
    source: 'Open MPI 4.1',
  },

  'script.mpi-needs-mpd': {
    printedBy: 'job',
    wordings: ['cannot connect to local mpd'],
    level: 'info',
    needs: 'context',
    meaning: 'This `mpiexec` needs a ring of `mpd` daemons, and none runs on the node.',
    causes: [
      "The job finds an old MPICH2 or Intel MPI on its `PATH`, and not the MPI that was meant. Load that one's module, or use `mpiexec.hydra`.",
      'The script does not run `mpdboot` with `$PBS_NODEFILE` first.',
      "Another of the user's jobs on the node shared the ring, and ended it.",
    ],
    next: ['which mpiexec  # in a job'],
    source: 'MPICH2, from public copies of its source',
  },

  'script.mpi-host-file': {
    printedBy: 'job',
    wordings: ['was unable to open the hostfile', 'HYDU_process_mfile_token'],
    level: 'info',
    needs: 'context',
    meaning: 'The MPI launcher cannot open or parse its host file.',
    causes: [
      "Its path is relative or wrong, or it is `$PBS_NODEFILE` outside a job or off the job's first node.",
      "It is in another MPI's form: Open MPI writes `slots=N`, and MPICH `:N`.",
      'Open MPI was moved after it was built, and misses its default host file. Set `OPAL_PREFIX`.',
    ],
    source: 'Open MPI, as public reports quote it; Hydra, from public copies of its source',
  },

  'script.mpi-cannot-call-back': {
    printedBy: 'job',
    wordings: ['unable to connect from "{from}" to "{host}"'],
    level: 'warning',
    needs: 'context',
    meaning: "The launcher's helper started on another node, and cannot connect back to the first.",
    causes: [
      'A firewall on the nodes blocks the port, which the launcher picks at random.',
      "The first node's name resolves to loopback, or to a network that the other is not on. Mend `/etc/hosts`, or give `-iface`.",
    ],
    next: ['getent hosts HOST  # on both nodes'],
    source: 'Hydra, from public copies of its source',
    samples: ['unable to connect from "n2" to "n1"'],
  },

  'script.mpi-peer-lost': {
    printedBy: 'job',
    wordings: ['Communication error with rank'],
    level: 'info',
    needs: 'context',
    isEffect: true,
    meaning: 'One MPI rank cannot reach another.',
    causes: [
      'The other rank has died, as for lack of memory. Look for an earlier error.',
      "If it happens at the start, a firewall parts the nodes, or a node's name resolves to loopback.",
    ],
    source: 'MPICH, as public reports quote it',
  },

  'script.mpi-as-root': {
    printedBy: 'job',
    wordings: ['has detected an attempt to run as root'],
    level: 'info',
    needs: 'context',
    meaning: 'Open MPI refuses to run as root.',
    causes: [
      'The job was submitted as root, or runs as root in a container. Use an ordinary account.',
    ],
    source: 'Open MPI, from public copies of its source',
  },

  'script.mpi-uses-rsh': {
    printedBy: 'job',
    wordings: ['trying normal rsh'],
    level: 'info',
    needs: 'context',
    meaning: "Kerberos's `rsh` was called to reach another host, and failed.",
    causes: [
      "The MPI launcher, or the MoM's copying, uses `rsh` where the nodes run only `sshd`. Set it to `ssh`, or build MPI with support for PBS.",
    ],
    source: "MIT Kerberos's rsh, from public copies of its source",
  },
} satisfies Messages;
