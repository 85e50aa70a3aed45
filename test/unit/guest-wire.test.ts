import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { CrashRecord } from '../../src/device/guest/crash-record.js';
import { CLOSE, GuestGone, MAX_MESSAGE_BYTES, RemoteDevice, readHello } from '../../src/device/remote/index.js';
import { PacketReader, partsOf } from '../../src/device/wire/packets.js';
import { browserOf } from '../../src/guest/browser-name.js';

const INFO = {
  software: false,
  driver: '',
  vendor: '',
  timer: 'timestamp',
  limits: { maxBindGroups: 4 },
  features: [],
};
const HELLO = { secret: 'hush', info: INFO, adapterName: '', browser: { name: 'Firefox', version: '153' } };
const CONFIG = { program: { code: 'fn f() {}', dispatches: [], locals: {}, expected: {} }, isRepeatable: true };
const SAMPLES = { samplesMs: [1], converged: true };

/** A device with a case open, whose page is the test. */
async function openCase() {
  const folder = await mkdtemp(join(tmpdir(), 'wgtune-test-'));
  await Promise.all(['mine', 'other'].map((id) => writeFile(join(folder, id), id)));
  const [reader, sent, closes] = [new PacketReader(), [], []];
  let deliver: (part: string | Uint8Array) => void;
  const channel = {
    send(part) {
      const packet = reader.read(part);
      if (packet) sent.push({ ...JSON.parse(packet.json), text: Buffer.from(packet.bytes).toString() });
    },
    onMessage(listener) {
      deliver = listener;
    },
    close: (code) => closes.push(code),
    closed: new Promise(() => {}),
  };
  const device = new RemoteDevice({ info: INFO, channel, blobFolder: folder, scratchFolder: join(folder, 'scratch') });
  onTestFinished(() => rm(folder, { recursive: true }).finally(() => device.close()));
  const buffer = (source) => ({ contents: { type: 'u32', length: 1, source } });
  const dataset = { x: buffer({ kind: 'blob', id: 'mine' }), y: buffer({ kind: 'zeros' }) };
  const { signal } = new AbortController();
  const session = await device.openJob({}, signal).openCase({ dataset });
  const say = (message, bytes?) => [...partsOf(message, bytes)].map(deliver);
  const answer = (result, bytes?) => say({ type: 'reply', call: sent.at(-1).call, result }, bytes);
  const trial = (result) => {
    const outcome = session.runTrial({ config: CONFIG }, signal);
    answer(result);
    return outcome;
  };
  return { session, sent, closes, say, answer, trial, deliver };
}

test('a packet of any size arrives whole, in bounded parts', () => {
  const near = fc.integer({ min: -40, max: 40 }).map((offset) => MAX_MESSAGE_BYTES + offset);
  const property = fc.property(fc.string({ unit: 'grapheme' }), fc.oneof(fc.nat(100), near), (text, size) => {
    const [reader, bytes] = [new PacketReader(), Buffer.alloc(size, 'abc')];
    const parts = [...partsOf({ text }, bytes)];
    const packet = parts.map((part) => reader.read(part)).at(-1);
    expect(Math.max(...parts.map(({ length }) => length))).toBeLessThanOrEqual(MAX_MESSAGE_BYTES);
    expect([JSON.parse(packet.json), bytes.equals(packet.bytes)]).toEqual([{ text }, true]);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

describe('a hello', () => {
  test('has its names made one short line, and missing limits made 0', () => {
    const hello = readHello(JSON.stringify({ ...HELLO, adapterName: `a\0\n\x1b\ud800b${'c'.repeat(999)}`, more: 1 }));
    expect(hello.adapterName).toMatch(/^a bc{1,99}$/);
    expect(hello.info.limits).toMatchObject({ maxBindGroups: 4, maxImmediateSize: 0 });
    expect(hello).not.toHaveProperty('more');
  });

  test.each([
    'hush',
    JSON.stringify({ ...HELLO, info: { ...INFO, limits: { maxBindGroups: -1 } } }),
    JSON.stringify({ ...HELLO, info: { ...INFO, limits: { constructor: 1 } } }),
    JSON.stringify({ ...HELLO, info: { ...INFO, timer: 'sundial' } }),
    JSON.stringify({ ...HELLO, adapterName: 'x'.repeat(40_000) }),
  ])('that is bad is refused without its secret (%#)', (text) => {
    expect(() => readHello(text)).toThrow(/^The page's first message is (not valid|too long)\.$/);
  });
});

describe('a guest', () => {
  test.each([
    { compileMs: -1, samples: SAMPLES },
    { compileMs: 1, samples: { ...SAMPLES, samplesMs: [] } },
    { compileMs: 1, samples: { ...SAMPLES, samplesMs: [0] } },
    { compileMs: 1, samples: { ...SAMPLES, samplesMs: [1e300] } },
    { compileMs: 1, samples: SAMPLES, fault: 1 },
    { compileMs: 1, fault: { status: 'ok', detail: { message: '' } } },
    null,
  ])('is dropped for the trial %j', async (result) => {
    const { trial, closes } = await openCase();
    await expect(trial(result)).rejects.toThrow(GuestGone);
    expect(closes).toEqual([CLOSE.tooMuch]);
  });

  test('is dropped for whatever is no message', async () => {
    const junk = fc.oneof(
      fc.string().map((text) => [text]),
      fc.uint8Array({ minLength: 1 }).map((bytes) => [Uint8Array.of(1, ...bytes)]),
      fc.jsonValue().map((value) => [...partsOf({ type: 'reply', call: 7, value })]),
      fc.constant(Array(5).fill(Uint8Array.of(0))),
    );
    const property = fc.asyncProperty(junk, async (parts) => {
      const { deliver, session } = await openCase();
      for (const part of parts) deliver(part);
      expect(session.signal.reason).toBeInstanceOf(GuestGone);
    });
    await fc.assert(property, { seed: 1, numRuns: 30 });
  });

  test("has a fault's text cut, and its unknown fields and impossible place left out", async () => {
    const { trial } = await openCase();
    const detail = { message: `\0${'x'.repeat(99_999)}`, index: 1.5, buffer: 'y', more: 1 };
    const { fault } = await trial({ compileMs: 1, fault: { status: 'compile-error', detail, place: { shader: 9 } } });
    expect([fault.detail, fault.shader]).toEqual([{ message: ` ${'x'.repeat(7999)}`, buffer: 'y' }, undefined]);
  });

  test('reads only the blobs of the case that is open', async () => {
    const { say, sent, session } = await openCase();
    const read = async (id) => {
      const number = sent.length;
      say({ type: 'read', read: number, id, offset: 0 });
      await expect.poll(() => sent.some(({ read }) => read === number)).toBe(true);
      return sent.at(-1).text;
    };
    expect([await read('mine'), await read('other'), await read('./mine')]).toEqual(['mine', '', '']);
    await session.close();
    expect(await read('mine')).toBe('');
  });

  test('is dropped for an output of another size', async () => {
    const { session, answer, sent } = await openCase();
    const captured = session.captureOutputs(CONFIG, ['y']);
    answer({ ids: ['output'] });
    await expect.poll(() => sent.at(-1).method).toBe('readOutput');
    answer(undefined, new Uint8Array(5));
    await expect(captured).rejects.toThrow(/wrong size/);
  });
});

test.each([
  ['AppleWebKit/605.1.15 (KHTML, like Gecko) Version/26.1 Mobile/15E148 Safari/604.1', 'Safari', '26.1'],
  ['AppleWebKit/537.36 (KHTML, like Gecko) Chrome/150.0.0.0 Safari/537.36 Edg/150.0.0.0', 'Edge', '150'],
  ['curl/8', 'Browser', ''],
])('%s is told by its name', (userAgent, name, version) => {
  expect(browserOf(userAgent)).toEqual({ name, version });
});

test.each([
  [false, 'device-lost'],
  [true, 'ran'],
])('work that two tabs left unfinished, which were alive: %s, ends as %s', async (isLastTabAlive, expected) => {
  const texts = [];
  const nextTab = () =>
    new CrashRecord({ read: () => texts.at(-1), write: (text) => texts.push(text) }, { isLastTabAlive });
  for (const _ of [1, 2])
    await new Promise((started) => nextTab().watch('work', () => new Promise(() => started(true))));
  const outcome = nextTab().watch('work', async () => 'ran');
  expect(await outcome.catch(({ status }) => status)).toBe(expected);
});
