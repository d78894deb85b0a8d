import type { Handlers } from '@shared/api/call';
import type { checklistCalls } from '@shared/api/checklist';
import type { Workbench } from '../workbench';

export class ChecklistService {
  readonly handlers: Handlers<typeof checklistCalls> = {};

  constructor(private readonly bench: Workbench) {}
}
