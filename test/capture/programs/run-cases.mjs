// Runs each case under a recorder of its own, in Node or in a page.
import { startRecorder } from '../../../dist/capture/recorder/index.js';
import * as bufferCases from './buffer-cases.mjs';
import { kitFor } from './kit.mjs';
import * as lifeCases from './life-cases.mjs';
import * as textureCases from './texture-cases.mjs';

/** Its ids are the bytes themselves, so a test reads a snapshot with no look-up. */
function literalSink() {
  const puts = new Map();
  const sink = {
    puts,
    mostBytes: 0,
    put(bytes) {
      const id = Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
      puts.set(id, (puts.get(id) ?? 0) + 1);
      sink.mostBytes = Math.max(sink.mostBytes, [...puts.keys()].join('').length / 2);
      return id;
    },
    release(id) {
      if (puts.get(id) === 1) puts.delete(id);
      else puts.set(id, puts.get(id) - 1);
    },
  };
  return sink;
}

async function runCase(gpu, run) {
  const sink = literalSink();
  const recorder = startRecorder({ sink: run.sink?.(sink) ?? sink, ...run.options });
  if (!run.watchesItself) recorder.watch(gpu);
  const errors = [];
  const open = async (descriptor) => {
    const device = await (await gpu.requestAdapter()).requestDevice(descriptor);
    device.addEventListener('uncapturederror', ({ error }) => errors.push(error.message));
    return kitFor(device);
  };
  const kit = await open(run.device);
  kit.device.pushErrorScope('validation');
  const result = await run({ ...kit, open, recorder }).catch((error) => void errors.push(error.stack));
  const observations = await recorder.stop();
  const error = await kit.device.popErrorScope();
  if (error) errors.push(error.message);
  kit.device.destroy();
  return { result, observations, errors, held: [...sink.puts.keys()], mostBytes: sink.mostBytes };
}

export async function runCases(gpu) {
  const outcomes = {};
  for (const [name, run] of Object.entries({ ...bufferCases, ...textureCases, ...lifeCases })) {
    outcomes[name] = await runCase(gpu, run);
  }
  return outcomes;
}
