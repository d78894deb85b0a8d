import type { Command } from 'commander';

export function addStateCommand(program: Command): void {
  void program;
}
