export const collectCalls = {};

export type CollectEvents = Record<never, never>;
