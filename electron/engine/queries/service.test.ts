import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { scratchFolder } from '../../../e2e/support/workbench';
import { EventBus } from '../base/event-bus';
import { Tasks } from '../base/tasks';
import { ModelService } from './service';

const CAPTURE = { path: path.resolve('e2e/fixtures/phantom-jobs'), label: 'first' };
const ANOTHER = { path: path.resolve('e2e/fixtures/phantom-jobs-fixed'), label: 'second' };

function startModel(workerOptions = {}) {
  const events = new EventBus();
  const tasks = new Tasks(events);
  const model = new ModelService({ events, tasks }, workerOptions);
  onTestFinished(() => model.dispose());
  const cancel = async (title) => {
    const running = await tasks.handlers['tasks.list']({});
    await tasks.handlers['tasks.cancel']({ id: running.find((task) => task.title === title).id });
  };
  return { model, cancel };
}

it('outlives a worker that runs out of memory, and goes on with the evidence that it had @slow', async () => {
  const { model } = startModel({ resourceLimits: { maxOldGenerationSizeMb: 48 } });
  const vast = path.join(scratchFolder(), 'ps.txt');
  writeFileSync(vast, `PID USER COMMAND\n${'7 ana sleep\n'.repeat(400_000)}`);
  const { revision } = await model.load([CAPTURE]);

  await expect(model.load([CAPTURE, { path: vast }])).rejects.toThrow(/unexpectedly.*memory/);
  const { findings } = await model.ask('model.diagnosis', {});
  expect(findings[0].pattern).toBe('phantom-jobs');
  expect((await model.ask('model.summary', undefined)).revision).toBeGreaterThan(revision);
}, 60_000);

it('cancels one task, and lets the other finish', async () => {
  const { model, cancel } = startModel();
  await model.load([CAPTURE]);
  const history = model.handlers['history.outline']({});
  const loading = model.load([CAPTURE, ANOTHER]);
  const cancelled = expect(loading).rejects.toThrow('aborted');
  // Both have reached the worker by the next turn.
  await new Promise(setImmediate);
  await cancel('Reading evidence');

  await cancelled;
  await expect(history).resolves.toBeDefined();
  expect((await model.ask('model.summary', undefined)).looks).toHaveLength(1);
});
