import type { Queries } from '../query';

export const historyQueries = {} satisfies Queries;
