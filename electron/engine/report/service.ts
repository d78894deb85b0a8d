import type { Handlers } from '@shared/api/call';
import type { reportCalls } from '@shared/api/report';
import { renderMarkdown } from '@shared/report/markdown';
import type { Report } from '@shared/report/report';
import type { Workbench } from '../workbench';
import { casebookOf } from './casebook';
import { saveReport } from './save';

export class ReportService {
  readonly handlers: Handlers<typeof reportCalls> = {
    'report.preview': () => this.compose(),
    'report.markdown': async () => renderMarkdown(await this.compose()),
    'report.export': async (target) => {
      const report = await this.compose();
      await this.bench.tasks.run('Exporting the report', () =>
        saveReport(report, target, this.bench.options.printToPdf),
      );
    },
  };

  constructor(private readonly bench: Workbench) {}

  private compose(): Promise<Report> {
    const { incident, model } = this.bench;
    return model.ask(
      'report.compose',
      casebookOf(incident.entries(), incident.status().incident?.title),
    );
  }
}
