#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { addCollectCommand } from './commands/collect';
import { addDesktopCommand } from './commands/desktop';
import { addDiagnoseCommand } from './commands/diagnose';
import { addLogsCommand } from './commands/logs';
import { addReportCommand } from './commands/report';
import { addServeCommand } from './commands/serve';
import { addStateCommand } from './commands/state';
import { addWhyCommand } from './commands/why';
import { COULD_NOT_RUN, printError } from './terminal';

const program = new Command('qtriage')
  .description('An incident workbench for OpenPBS, PBS Professional and Torque clusters.')
  .version(APP_VERSION)
  .enablePositionalOptions()
  .exitOverride();

addDesktopCommand(program);
addServeCommand(program);
addDiagnoseCommand(program);
addStateCommand(program);
addWhyCommand(program);
addLogsCommand(program);
addCollectCommand(program);
addReportCommand(program);

// A reader such as `head` that has seen enough is not an error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit();
});

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : COULD_NOT_RUN;
    return;
  }
  printError(error instanceof Error ? error.message : String(error));
  process.exitCode = COULD_NOT_RUN;
});
