import type { Queries } from '../query';

export const reportQueries = {} satisfies Queries;
