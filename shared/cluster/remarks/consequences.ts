// One fault in a job's script sets off others, and those often sound worse.
import type { MessageId } from '../../messages/catalogue';
import type { Remark } from './remarks';

const SET_UP_FAILED: MessageId[] = [
  'script.script-windows-line-ends',
  'script.bash-script-under-dash',
  'script.bash-script-under-csh',
  'script.csh-script-under-bash',
  'script.module-path-unset',
  'script.modules-missing',
  'script.modulefile-missing',
  'script.module-not-loadable',
  'script.conda-not-set-up',
];
const NOT_FOUND: MessageId[] = [
  'script.script-command-not-found',
  'script.script-file-not-found',
  'script.launcher-missing',
  'script.mpi-program-missing',
  'daemon.other-library-missing',
];
const STEP_FAILED: MessageId[] = [
  ...SET_UP_FAILED,
  ...NOT_FOUND,
  'script.script-permission',
  'script.script-process-crashed',
  'script.script-process-killed',
];
const KILLED: MessageId[] = ['end.over-walltime', 'end.over-memory', 'end.over-cpus'];
const SSH_FAILED: MessageId[] = [
  'auth.ssh-host-key',
  'auth.ssh-no-key',
  'auth.ssh-cannot-connect',
  'auth.ssh-other-openssl',
];
const LAUNCHER_FAILED: MessageId[] = ['script.mpi-daemon-lost', 'script.task-manager-failed'];

/** Causes, and what follows from them further down. */
const CHAINS: [causes: string[], effects: string[]][] = [
  [STEP_FAILED, STEP_FAILED],
  [[...STEP_FAILED, ...SSH_FAILED, ...KILLED], LAUNCHER_FAILED],
  [KILLED, STEP_FAILED],
];
const FURTHEST_EFFECT = 40;

function isAbove(cause: Remark, effect: Remark): boolean {
  const [[first], [second]] = [cause.proofs(), effect.proofs()];
  const distance = (second?.line ?? 0) - (first?.line ?? 0);
  return first?.source === second?.source && distance > 0 && distance <= FURTHEST_EFFECT;
}

/** Ties each pasted message to an earlier one from which it may follow. They come in the text's order. */
export function withCauses(remarks: Remark[]): Remark[] {
  const firstOfKey = new Map<string, Remark>();
  return remarks.map((remark) => {
    if (!remark.quote.paste) return remark;
    const first = firstOfKey.get(remark.key);
    const cause = CHAINS.filter(([, effects]) => effects.includes(remark.key))
      .flatMap(([causes]) => causes.flatMap((key) => firstOfKey.get(key) ?? []))
      .find((each) => each.key !== remark.key && isAbove(each, remark));
    // A message that came first is no consequence for coming again.
    const tied = { ...remark, follows: first ? first.follows : cause };
    if (!first) firstOfKey.set(remark.key, tied);
    return tied;
  });
}
