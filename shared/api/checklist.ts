export const checklistCalls = {};

export type ChecklistEvents = Record<never, never>;
