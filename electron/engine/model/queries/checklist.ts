import type { Queries } from '../query';

export const checklistQueries = {} satisfies Queries;
