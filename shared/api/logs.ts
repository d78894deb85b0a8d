export const logsCalls = {};

export type LogsEvents = Record<never, never>;
