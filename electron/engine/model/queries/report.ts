import type { Casebook } from '@shared/report/story';
import { composeReport } from '../../report/compose';
import type { Analysis } from '../analysis';
import type { Queries } from '../query';

export const reportQueries = {
  'report.compose': (analysis: Analysis, casebook: Casebook) => composeReport(analysis, casebook),
} satisfies Queries;
