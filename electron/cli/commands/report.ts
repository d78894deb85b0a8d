import type { Command } from 'commander';
import { withAnalysis } from '../../engine/model/with-analysis';
import { casebookOf } from '../../engine/report/casebook';
import { composeReport } from '../../engine/report/compose';
import { saveReport } from '../../engine/report/save';

export function addReportCommand(program: Command): void {
  program
    .command('report')
    .argument('<path...>')
    .requiredOption('-o, --output <file>')
    .action((paths: string[], { output }: { output: string }) =>
      withAnalysis(paths, async (analysis) => {
        const format = output.replace(/.*\./, '') as 'md';
        await saveReport(await composeReport(analysis, casebookOf([])), { path: output, format });
      }),
    );
}
