#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { COULD_NOT_RUN, printError } from './terminal';

const COMMANDS = {
  desktop: async () => (await import('./commands/desktop')).addDesktopCommand,
  serve: async () => (await import('./commands/serve')).addServeCommand,
  diagnose: async () => (await import('./commands/diagnose')).addDiagnoseCommand,
  state: async () => (await import('./commands/state')).addStateCommand,
  why: async () => (await import('./commands/why')).addWhyCommand,
  logs: async () => (await import('./commands/logs')).addLogsCommand,
  collect: async () => (await import('./commands/collect')).addCollectCommand,
  report: async () => (await import('./commands/report')).addReportCommand,
};

const program = new Command('qtriage')
  .description('An incident workbench for OpenPBS, PBS Professional and Torque clusters.')
  .version(APP_VERSION)
  .enablePositionalOptions()
  .exitOverride()
  .addHelpText(
    'after',
    `
Examples:
  qtriage                                     open the app
  qtriage collect head01 -o incident.tar.gz   gather evidence over SSH
  qtriage diagnose incident.tar.gz            say what is wrong
  qtriage why 4711 incident.tar.gz            say why a job waits, or how it ended

Each command has its own --help, with more examples.`,
  );

/** A named command loads no other, which halves the time that it takes to start. */
async function main(): Promise<void> {
  const all = Object.entries(COMMANDS);
  const named = all.filter(([name]) => name === process.argv[2] && name !== 'desktop');
  for (const [, load] of named.length > 0 ? named : all) (await load())(program);
  await program.parseAsync();
}

// A reader such as `head` that has seen enough is not an error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit();
});

main().catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : COULD_NOT_RUN;
    return;
  }
  printError(error instanceof Error ? error.message : String(error));
  process.exitCode = COULD_NOT_RUN;
});
