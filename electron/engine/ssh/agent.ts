import type { Hop } from './hop';

const WINDOWS_AGENT = String.raw`\\.\pipe\openssh-ssh-agent`;

function socketNamed(hop: Hop, value: string): string | undefined {
  const variable = /^\$(\w+)$/.exec(value)?.[1];
  return variable ? process.env[variable] : hop.expandPath(value);
}

/** The agent that logs in to this hop. */
export function agentSocket(hop: Hop): string | undefined {
  const configured = hop.knows('identityagent') ? hop.setting('identityagent') : 'SSH_AUTH_SOCK';
  if (configured !== 'SSH_AUTH_SOCK') return configured && socketNamed(hop, configured);
  return process.env.SSH_AUTH_SOCK || (process.platform === 'win32' ? WINDOWS_AGENT : undefined);
}

/** The agent that this hop may use in turn: none, unless ForwardAgent says so. */
export function forwardedAgentSocket(hop: Hop): string | undefined {
  if (hop.isJump || !hop.isOn('forwardagent')) return undefined;
  const configured = hop.setting('forwardagent') ?? '';
  return configured === 'yes' ? agentSocket(hop) : socketNamed(hop, configured);
}
