import type { Command } from 'commander';
import colours from 'picocolors';
import type { RedactionPreview } from '@shared/api/report';
import { KIND_TITLES, REACH_NOTES } from '@shared/report/redaction/wording';
import { clipped, columns, print } from '../layout';
import { addKeyOptions, checkOutput, type KeyOptions, withRedactedCopy } from '../redacting';

interface Options extends KeyOptions {
  output?: string;
}

const NAMES_SHOWN = 20;

function printPreview({ names, samples }: RedactionPreview): void {
  for (const { kind, count, some } of names) {
    const rows = some
      .slice(0, NAMES_SHOWN)
      .map(({ original, standIn, reach }) => [
        original,
        reach === 'kept' ? '' : standIn,
        REACH_NOTES[reach],
      ]);
    const more = count > NAMES_SHOWN ? [`and ${count - NAMES_SHOWN} more`] : [];
    const lines = [...columns(rows), ...more].map((line) => `  ${line}`);
    print(colours.bold(`${KIND_TITLES[kind]} (${count})`), ...lines, '');
  }
  for (const { before, after } of samples) {
    print(colours.dim(clipped(`- ${before}`, 0)), clipped(`+ ${after}`, 0));
  }
}

async function run(paths: string[], options: Options): Promise<void> {
  const { output } = options;
  if (output !== undefined) {
    if (!/\.(?:tar\.gz|tgz)$/i.test(output)) {
      throw new Error(`A bundle's name ends in .tar.gz or .tgz, and ${output} does not.`);
    }
    checkOutput(output, paths, options);
  }
  await withRedactedCopy(paths, options, async (copy, records) => {
    if (output === undefined) printPreview(copy.preview());
    else await copy.pack(records, output);
  });
}

export function addRedactCommand(program: Command): void {
  const command = program
    .command('redact')
    .summary('make a bundle with stand-ins for names, to send elsewhere')
    .argument('<path...>', 'files, folders, archives, an incident or a bundle; - is standard input')
    .option('-o, --output <file>', 'the .tar.gz to write; without it, show what would be replaced');
  addKeyOptions(command)
    .addHelpText(
      'after',
      `
Examples:
  qtriage redact incident.tar.gz
  qtriage redact incident.tar.gz --hide "Acme Labs" -o for-the-vendor.tar.gz
  qtriage redact today/ --key ticket-4711.tsv -o follow-up.tar.gz`,
    )
    .action(run);
}
