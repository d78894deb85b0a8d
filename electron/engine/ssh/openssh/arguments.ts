import type { Hop } from '../hop';

/** What a host's entry may say for interactive use, and must not apply to our sessions. */
const OVERRIDES = {
  clearallforwardings: 'yes',
  permitlocalcommand: 'no',
  remotecommand: 'none',
  forkafterauthentication: 'no',
  stdinnull: 'no',
  sessiontype: 'default',
};

export function options(settings: Record<string, string | number>): string[] {
  return Object.entries(settings).flatMap(([keyword, value]) => ['-o', `${keyword}=${value}`]);
}

/** The arguments that end every ssh command line. An older ssh refuses keywords that it lacks. */
export function destinationArguments(hop: Hop): string[] {
  const known = Object.entries(OVERRIDES).filter(([keyword]) => hop.knows(keyword));
  return [...options(Object.fromEntries(known)), ...hop.sshArguments];
}

export function controlPathArguments(controlPath: string): string[] {
  return ['-S', controlPath.replaceAll('%', '%%')];
}
