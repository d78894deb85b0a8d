import type { Queries } from '../query';

export const stateQueries = {} satisfies Queries;
