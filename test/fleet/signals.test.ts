import { expect, onTestFinished, test } from 'vitest';
import { FleetSignals } from '../../src/queue/fleet-signals.js';
import { progressTopic, Signals } from '../../src/queue/signals.js';
import { eventually } from '../support/command.js';
import { newDatabase } from '../support/database.js';

const NEVER_POLL_MS = 2 ** 30;

test("a job's trials wake its own host, and only its other changes cross to the rest", async () => {
  const url = (await newDatabase()) as string;
  const [here, there] = [new FleetSignals(url, []), new FleetSignals(url, ['jobs'])];
  onTestFinished(async () => void (await Promise.all([here.close(), there.close()])));
  const signals = new Signals();
  signals.link(here);
  const heard: string[] = [];
  there.on('message', (topic) => heard.push(topic));
  await eventually(() => {
    signals.publish('connected');
    expect(heard).toContain('connected');
  });

  let looks = 0;
  const look = async () => (++looks > 1 ? 'woken' : undefined);
  const waiting = signals.until('running', look, NEVER_POLL_MS, new AbortController().signal);
  signals.publish(progressTopic('running'));
  expect(await waiting).toBe('woken');
  signals.publish('ended');
  await eventually(() => expect(heard).toContain('ended'));
  expect(new Set(heard)).toEqual(new Set(['connected', 'ended']));
});
