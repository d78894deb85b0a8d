import type { Queries } from '../query';

export const collectQueries = {} satisfies Queries;
