import type { Command } from 'commander';

export function addWhyCommand(program: Command): void {
  void program;
}
