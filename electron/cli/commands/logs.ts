import type { Command } from 'commander';

export function addLogsCommand(program: Command): void {
  void program;
}
