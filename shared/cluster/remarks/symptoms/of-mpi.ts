// Each MPI words its failures in its own way, and names the layer that failed.
import { inOrder, together } from '../phrases';
import { NOT, type Symptom } from './symptom';

const FAILURE = 'error|fail\\w*|unable|cannot|not available|timeout|exceeded';
/** A build's options name the layers too, and none of them has run yet. */
const OF_A_BUILD = /\/configure\b|\b(?:configure:|cmake\b)|--(?:with|without|enable|disable)-/;

export const OF_MPI: Record<string, Symptom> = {
  'fabric-fails': {
    told: [
      together(
        'ucx|ofi|libfabric|fabric|psm2?|ibv_\\w+|ibdev\\w*|mlx\\d\\w*|dapl|openib|infiniband',
        FAILURE,
      ),
    ],
    about: /\bp?mpi|mpi\b|\b(?:MPT|UCX|ranks?)\b/i,
    unless: OF_A_BUILD,
    title: "The text suggests that MPI fails on the cluster's fast network.",
    meaning: '',
    causes: [
      "This MPI, or this version of it, does not suit the nodes' fabric or driver, as after an update. Use the site's current build, or choose the provider with `FI_PROVIDER`, `I_MPI_FABRICS` or `UCX_TLS`.",
      "One node's card or link is down or faulty, if only some jobs fail.",
      'The limit on locked memory is low, since jobs inherit that of `pbs_mom`.',
      "Other jobs on the node have used up the card's contexts.",
    ],
    next: ['ibstat; ulimit -l  # in a job'],
  },
  'launcher-loses-node': {
    told: [
      /\bping (?:failed on|RPC timeout from) \S/,
      /\bLaunch error on \S|\blaunch failed on \S|\blaunch RPC: /,
    ],
    title: "The text shows a launcher that fails on one of the job's nodes.",
    meaning: '',
    causes: [
      'A node is faulty, or has crashed, run out of memory or lost the network. Submit again, and check the node that gave no reply.',
      'The program cannot start there: it is missing, lacks a library, or was not built with this MPI.',
      'The job inherited stale variables, by `qsub -V` or from the job that submitted it.',
    ],
    next: ['pbsnodes NODE'],
  },
  'more-ranks-than-cpus': {
    told: [inOrder('oversubscription', 'detected'), inOrder(`${NOT} place`, 'ranks')],
    title: 'The text shows a launcher that was asked for more than the job holds.',
    meaning: '',
    causes: [
      'Its ranks times their threads are more than the `ncpus` of a chunk, or need more chunks than `select` asks for. Make the request and the command agree.',
    ],
  },
  'local-socket-fails': {
    told: [together('(?:\\w{1,20}_)?usock\\w*', FAILURE)],
    unless: OF_A_BUILD,
    title: "The text shows that Open MPI fails on its sockets in the node's temporary folder.",
    meaning: '',
    causes: [
      "The job's `TMPDIR` is so long that the sockets' paths are cut short. Try `TMPDIR=/tmp` in the script.",
    ],
    next: ['echo $TMPDIR  # in a job'],
  },
  'mpi-does-not-start': {
    told: [
      together(
        'P?MPI_Init(?:_thread)?|PMIx?_Init|orte_init|ORTE_ERROR_LOG|PMIX',
        `${FAILURE}|not found`,
      ),
      inOrder('(?:all|every|each) (?:\\w+ ){0,2}(?:process\\w*|ranks?)', 'rank 0|0 of 1'),
    ],
    unless: new RegExp(`usock|odls_|${OF_A_BUILD.source}`),
    title: 'The text suggests that the ranks of an MPI program do not start as one job.',
    meaning: '',
    causes: [
      'The `mpirun` belongs to another MPI than the program was built with, as when conda, a container or a tool brings its own.',
      "The job's other nodes find another version, since they do not get the script's modules.",
      "The host file does not match the job's nodes, or several launchers run at once and share a temporary folder.",
      "The nodes' names do not resolve, or a firewall parts them.",
    ],
    next: ['which mpirun; ldd PROGRAM  # in a job'],
  },
};
