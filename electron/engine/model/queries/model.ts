import type { Analysis } from '../analysis';
import type { Queries } from '../query';

export const modelQueries = {
  'model.summary': (analysis: Analysis) => analysis.summary(),
  'model.sources': () => [],
  'model.catalogue': () => [],
  'model.diagnosis': (analysis: Analysis, { look }: { look?: string }) => analysis.diagnosis(look),
  'model.logs': (analysis: Analysis) => ({ files: analysis.logs, clocks: analysis.clocks() }),
} satisfies Queries;
