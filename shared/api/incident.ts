export const incidentCalls = {};

export type IncidentEvents = Record<never, never>;
