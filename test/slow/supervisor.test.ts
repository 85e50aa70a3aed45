import type { ChildProcess } from 'node:child_process';
import { pino } from 'pino';
import { expect, test, vi } from 'vitest';
import { Signals } from '../../src/queue/signals.js';
import { asEnvironment, readSettings } from '../../src/service/settings.js';
import { Supervisor } from '../../src/service/supervisor.js';
import { eventually } from '../support/command.js';
import { Project } from '../support/project.js';

test.each([
  ['SIGINT', 0],
  ['SIGTERM', 0],
  ['SIGKILL', 1],
] as const)('a worker that gets %s while it starts is replaced, with %i errors logged', async (signal, errors) => {
  const { folder } = await Project.with({});
  const settings = readSettings({ WGTUNE_DATA_DIR: folder, WGTUNE_DATABASE_URL: undefined, WGTUNE_WORKERS: 1 });
  const lines: string[] = [];
  const signals = new Signals();
  const link = vi.spyOn(signals, 'link').mockImplementation((child) => void (child as ChildProcess).kill(signal));
  const log = pino({ level: 'error' }, { write: (line) => void lines.push(line) });
  const supervisor = new Supervisor(
    { names: ['any'], noteFailure: async () => {} },
    asEnvironment(settings),
    signals,
    log,
  );
  const [first] = link.mock.calls[0] as [ChildProcess];
  await eventually(() => expect(link.mock.calls.length).toBeGreaterThan(1));
  await supervisor.stop();
  expect(first.signalCode).toBe(signal);
  expect(lines.slice(0, 1)).toEqual(Array(errors).fill(expect.stringContaining('A worker ended')));
});
