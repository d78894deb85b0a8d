import type { Command } from 'commander';

export function addDesktopCommand(program: Command): void {
  void program;
}
