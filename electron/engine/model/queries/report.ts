import type { Records } from '../../report/case-file';
import { composeReport } from '../../report/compose';
import type { Analysis } from '../analysis';
import type { Queries } from '../query';

export const reportQueries = {
  'report.compose': (analysis: Analysis, records: Records) => composeReport(analysis, records),
} satisfies Queries;
