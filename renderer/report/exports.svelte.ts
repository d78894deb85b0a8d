import type { ReportFormat } from '@shared/api/report';
import { engine } from '../app/engine';
import { host } from '../app/host';
import { copyText, notify } from '../app/notices.svelte';

export const FORMAT_NAMES: Record<ReportFormat, string> = {
  html: 'HTML',
  md: 'Markdown',
  pdf: 'PDF',
};

/** What is previewed is what is exported, from the pane and from the menus alike. */
export const exporting = $state({ redact: false });

export async function exportReport(format: ReportFormat): Promise<void> {
  const { redact } = exporting;
  const saved = await host.saveFile(`report${redact ? '-redacted' : ''}.${format}`, (path) =>
    engine.call('report.export', { path, format, redact }),
  );
  if (saved) notify(`The ${redact ? 'redacted ' : ''}report is saved`);
}

export async function copyReport(): Promise<void> {
  await copyText(await engine.call('report.markdown', { redact: exporting.redact }));
}
