export const stateCalls = {};
