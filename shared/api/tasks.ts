import { z } from 'zod';
import { call } from './call';

/** Long work, shown with its progress until it ends. */
export interface TaskStatus {
  id: number;
  title: string;
  detail?: string;
  /** From 0 to 1, where known. */
  fraction?: number;
}

export const taskCalls = {
  'tasks.list': call(z.object({})).returns<TaskStatus[]>(),
  'tasks.cancel': call(z.object({ id: z.number() })).returns(),
};

export interface TaskEvents {
  'tasks.changed': TaskStatus[];
}
