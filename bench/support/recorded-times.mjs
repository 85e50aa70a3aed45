import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { parseRecording } from '../../dist/search/replay/formats.js';
import { Random } from '../../dist/util/random.js';

/** The times of a recording's configs that ran, in a fixed random order, so that the first few are a fair sample. */
export function readRecordedTimes(path) {
  const bytes = readFileSync(path);
  const { engines } = parseRecording(path, JSON.parse(path.endsWith('.gz') ? gunzipSync(bytes) : bytes));
  const timesMs = engines.flatMap((space) => [...space.points()].flatMap((point) => space.timeOf(point) ?? []));
  return new Random(1).shuffled(timesMs);
}

/** A job whose config `ROW` stands for that position in the recorded times. */
export function replayedJob(name, configs) {
  const source = [
    'const ROW = 0u;',
    '@group(0) @binding(0) var<storage, read_write> y: array<u32>;',
    '@compute @workgroup_size(1) fn main() { y[0] = min(ROW + 1, 1); }',
  ];
  const parameters = { ROW: { from: 0, to: configs - 1 } };
  return {
    name,
    buffers: { y: { type: 'u32', length: 1, expect: { constant: 1 } } },
    engines: [{ name: 'replayed', source, parameters, dispatches: [{ workgroups: [1] }] }],
    search: { strategy: 'exhaustive', warmStart: false, seed: 1 },
    reuse: false,
  };
}

export function rowOf({ code }) {
  return Number(/const ROW\b[^=]*=\D*(\d+)/.exec(code)[1]);
}
