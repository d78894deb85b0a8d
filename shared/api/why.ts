export const whyCalls = {};
