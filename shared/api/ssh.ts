export const sshCalls = {};

export type SshEvents = Record<never, never>;
