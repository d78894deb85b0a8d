import type { Command } from 'commander';

export function addDiagnoseCommand(program: Command): void {
  void program;
}
