import { pino } from 'pino';
import { expect, onTestFinished, test, vi } from 'vitest';
import { AdapterRoster } from '../../src/service/adapter-roster.js';
import type { RankedAdapter } from '../../src/spec/results/device-choice.js';
import type { Store } from '../../src/store/store.js';
import { DEVICE, queueJob, RESULT, temporaryStore } from '../support/temporary-store.js';

const TI = { ...DEVICE, id: 'ti', name: 'GeForce RTX 4060 Ti' };
const PLAIN = { ...DEVICE, id: 'plain', name: 'GeForce RTX 4060' };
const INTEGRATED = { ...DEVICE, id: 'uhd', name: 'UHD Graphics' };
const CPU = { ...DEVICE, id: 'cpu', name: 'llvmpipe', software: true };
const KINDS = { ti: 'discrete', plain: 'discrete', uhd: 'integrated', cpu: 'software' };

/** A host that has listed these, and whose workers are yet to start. */
async function hostWith(devices: (typeof TI)[], workerCount?: number) {
  const { store } = await temporaryStore();
  const ranked = devices.map(({ id, name }): RankedAdapter => ({ name, kind: KINDS[id] }));
  const roster = new AdapterRoster(store, ranked, workerCount, pino({ level: 'silent' }));
  await roster.start();
  onTestFinished(() => roster.stop());
  return { store, roster };
}

async function takesJob(store: Store, device: typeof TI): Promise<boolean> {
  const claim = await store.claims.next(device);
  await claim?.finish(RESULT);
  return claim !== undefined;
}

test('a job waits for the best kind of device while its worker starts, and while it restarts', async () => {
  const { store } = await hostWith([TI, INTEGRATED, CPU]);
  for (const device of [INTEGRATED, CPU]) await store.devices.hold(device);
  await queueJob(store);
  expect([await takesJob(store, CPU), await takesJob(store, INTEGRATED)]).toEqual([false, false]);
  await store.devices.hold(TI);
  await store.devices.release(TI.id);
  expect([await takesJob(store, CPU), await takesJob(store, INTEGRATED)]).toEqual([false, false]);
  expect(await takesJob(store, TI)).toBe(true);
});

test('a job waits for a busy GPU, unless it asks for another device', async () => {
  const { store } = await hostWith([TI, INTEGRATED, CPU]);
  await store.devices.hold(TI);
  for (const device of [undefined, undefined, 'llvm', 'uhd graphics']) await queueJob(store, { device });
  await store.claims.next(TI);
  for (const device of [CPU, INTEGRATED]) {
    expect([await takesJob(store, device), await takesJob(store, device)]).toEqual([true, false]);
  }
});

test('a GPU whose worker keeps failing gives way to the next kind', async () => {
  const { store, roster } = await hostWith([TI, INTEGRATED, CPU]);
  await queueJob(store);
  for (let failure = 0; failure < 3; failure++) {
    expect(await takesJob(store, INTEGRATED)).toBe(false);
    await roster.noteFailure(TI.name);
  }
  expect([await takesJob(store, CPU), await takesJob(store, INTEGRATED)]).toEqual([false, true]);
});

test('a GPU whose worker hangs as it starts gives way after a minute', async () => {
  const { store } = await hostWith([TI, CPU]);
  await queueJob(store);
  const clock = vi.spyOn(performance, 'now').mockReturnValue(performance.now() + 60_000);
  onTestFinished(() => clock.mockRestore());
  await expect.poll(() => takesJob(store, CPU), { timeout: 20_000 }).toBe(true);
});

test('nothing waits for a host that has stopped', async () => {
  const { store, roster } = await hostWith([TI]);
  await queueJob(store);
  await roster.stop();
  expect(await takesJob(store, CPU)).toBe(true);
});

test('a whole name means that model, even where it has no worker, and part of a name means any', async () => {
  const { store } = await hostWith([TI, PLAIN], 1);
  await queueJob(store, { device: 'geforce rtx 4060' });
  expect([await takesJob(store, TI), await takesJob(store, PLAIN)]).toEqual([false, true]);
  await queueJob(store, { device: 'RTX 4060' });
  expect(await takesJob(store, TI)).toBe(true);
});
