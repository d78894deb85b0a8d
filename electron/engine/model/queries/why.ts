import type { Queries } from '../query';

export const whyQueries = {} satisfies Queries;
