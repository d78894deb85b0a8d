import { z } from 'zod';
import type { Report } from '../report/report';
import { call } from './call';

export const REPORT_FORMATS = ['html', 'md', 'pdf'] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];

const wanted = z.object({ redact: z.boolean().default(false) });

export const reportCalls = {
  'report.preview': call(wanted).returns<Report>(),
  'report.markdown': call(wanted).returns<string>(),
  'report.export': call(
    wanted.extend({ path: z.string().min(1), format: z.enum(REPORT_FORMATS) }),
  ).returns(),
};
