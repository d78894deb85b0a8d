/** What a negative exit status says: the batch system itself ended the job, or never started it. */
export interface ExitStatus {
  says: string;
  /** What happened and what usually causes it, in whole sentences. */
  more?: string;
  /** The kind of ending. Left out where the start simply failed. */
  ending?: 'limit' | 'requeued' | 'lost-node' | 'hook' | 'prologue';
  /** The resource whose limit it went over. */
  resource?: string;
}

const SEE_MOM = "The MoM's log and syslog on its first node give the reason.";
const REJECTED_BY_HOOK = `Most often the hook found the node unfit, or could not set up the job's cgroups or scratch space. ${SEE_MOM}`;
const ASK_FOR_MORE = 'It must ask for more, or use less.';

export const EXIT_STATUSES: Record<'both' | 'pbs' | 'torque', Record<number, ExitStatus>> = {
  both: {
    [-1]: {
      says: 'the start failed before files were staged; no retry',
      more: `The script never ran. Most often the prologue failed, or the node lacks the user or their home directory. ${SEE_MOM}`,
    },
    [-2]: {
      says: 'the start failed after files were staged; no retry',
      more: `The script never ran. Most often the home or working directory cannot be entered, the shell is missing, or the prologue failed. If it happens on one node only, that node is at fault, though it shows as free. ${SEE_MOM}`,
    },
    [-3]: {
      says: 'the start failed and will be retried',
      more: `The job was requeued. Most often a hook or the prologue rejected it, or one of its other nodes did not join. ${SEE_MOM}`,
    },
    [-4]: {
      says: 'lost when the MoM started up',
      ending: 'lost-node',
      more: 'The node rebooted, or its MoM was restarted without `-p`, while the job ran.',
    },
    [-5]: { says: 'lost when the MoM started up, with a checkpoint', ending: 'lost-node' },
    [-6]: {
      says: 'lost when the MoM started up, with a checkpoint that can move',
      ending: 'lost-node',
    },
    [-7]: { says: 'the restart from a checkpoint failed', more: SEE_MOM },
  },
  pbs: {
    [-10]: {
      says: 'bad user or group id',
      more: "The node does not know the job's owner or group, as when LDAP or `sssd` has failed there.",
    },
    [-11]: { says: 'requeued, by qrerun or preemption', ending: 'requeued' },
    [-12]: { says: 'checkpointed and killed', ending: 'requeued' },
    [-13]: { says: 'bad password' },
    [-14]: {
      says: 'requeued because a sister MoM failed',
      ending: 'lost-node',
      more: 'Another node of the job crashed, or lost the network.',
    },
    [-15]: { says: 'requeued, to restart from its checkpoint', ending: 'requeued' },
    [-16]: { says: 'rejected by a hook and requeued', ending: 'hook', more: REJECTED_BY_HOOK },
    [-17]: {
      says: 'rejected by a hook and deleted',
      ending: 'hook',
      more: `${REJECTED_BY_HOOK} Submitted again, it may get a sound node.`,
    },
    [-18]: { says: 'a hook asked for a requeue', ending: 'hook', more: SEE_MOM },
    [-19]: { says: 'a hook asked for deletion', ending: 'hook', more: SEE_MOM },
    [-20]: {
      says: 'requeued because the primary MoM was lost',
      ending: 'lost-node',
      more: "The server lost contact with the job's first node, which crashed, rebooted or was cut off.",
    },
    [-21]: {
      says: 'the job directory is unsafe',
      more: 'Its temporary folder existed already, with another owner.',
    },
    [-22]: {
      says: 'a hook failed',
      ending: 'hook',
      more: `It raised an exception or timed out. ${SEE_MOM}`,
    },
    [-23]: { says: 'no Kerberos ticket', more: "The owner's credentials did not reach the node." },
    [-24]: {
      says: 'over its ncpus limit (burst)',
      ending: 'limit',
      resource: 'ncpus',
      more: 'It ran more threads than its CPUs.',
    },
    [-25]: {
      says: 'over its ncpus limit (sum)',
      ending: 'limit',
      resource: 'ncpus',
      more: 'It ran more threads than its CPUs.',
    },
    [-26]: {
      says: 'over its vmem limit',
      ending: 'limit',
      resource: 'vmem',
      more: `It used too much memory. ${ASK_FOR_MORE}`,
    },
    [-27]: {
      says: 'over its mem limit',
      ending: 'limit',
      resource: 'mem',
      more: `It used too much memory. ${ASK_FOR_MORE}`,
    },
    [-28]: { says: 'over its cput limit', ending: 'limit', resource: 'cput', more: ASK_FOR_MORE },
    [-29]: {
      says: 'over its walltime limit',
      ending: 'limit',
      resource: 'walltime',
      more: 'It needs more time than it asked for.',
    },
    [-30]: {
      says: 'a sister MoM could not join',
      ending: 'lost-node',
      more: 'Another node of the job is down, cannot be resolved, or refused it.',
    },
  },
  torque: {
    [-8]: {
      says: "the job's command could not be executed",
      more: 'The shell or interpreter is missing on the node.',
    },
    [-9]: {
      says: 'standard output or error could not be opened',
      more: "The MoM could not create the job's output files, so the script never ran. The folder of `-o` or `-e` is missing, not writable or over quota, its file system hangs, or the node's spool is full.",
    },
    [-10]: { says: 'over its memory limit', ending: 'limit', resource: 'mem', more: ASK_FOR_MORE },
    [-11]: {
      says: 'over its walltime limit',
      ending: 'limit',
      resource: 'walltime',
      more: 'It needs more time than it asked for.',
    },
    [-12]: {
      says: 'over its CPU time limit',
      ending: 'limit',
      resource: 'cput',
      more: ASK_FOR_MORE,
    },
    [-13]: {
      says: 'its cgroup could not be made',
      more: "Cgroups of earlier jobs remain, or the node's `np` is more than its cores.",
    },
    [-14]: { says: 'the prologue failed; will be retried', ending: 'prologue', more: SEE_MOM },
  },
};

/** Why a job usually gets a signal. */
export const SIGNAL_CAUSES: Record<number, string> = {
  4: 'The program was compiled for a newer CPU than the node has.',
  6: 'The program aborted itself, as on a failed assertion or allocation.',
  7: 'A mapped file vanished, or `/dev/shm` is full.',
  9: 'Most often the kernel killed it for using too much memory. The MoM also sends it when a job outlasts SIGTERM.',
  11: 'The program crashed, from a bug or too small a stack.',
  15: 'The job was deleted with `qdel`, preempted, or killed for going over its walltime or another limit.',
  24: 'It went over its limit on CPU time.',
  25: 'It went over its limit on file size.',
};
