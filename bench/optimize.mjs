// The GPU time of a convolutional net under TensorFlow.js before and after `wgtune optimize`, and how its outputs differ.
// Usage: node bench/optimize.mjs [--batch 16] [--size 224] [--seconds 120]
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { formatOptimization } from '../dist/cli/optimize/report.js';
import { packagePath } from '../dist/util/package.js';
import { loadAverage } from './support/format.mjs';

const text = (value) => ({ type: 'string', default: value });
const { values: flags } = parseArgs({
  options: { batch: text('16'), size: text('224'), repeats: text('30'), seconds: text('120') },
});
const folder = mkdtempSync(join(tmpdir(), 'wgtune-bench-'));

function wgtune(args, outputs) {
  const sizes = ['--batch', flags.batch, '--size', flags.size, '--repeats', flags.repeats];
  const net = [process.execPath, packagePath('test/applications/tensorflow.mjs'), '--net-only', ...sizes];
  const command = [
    packagePath('dist/cli/main.js'),
    ...args,
    '--json',
    '--',
    ...net,
    '--outputs',
    join(folder, outputs),
  ];
  const { stdout, status } = spawnSync(process.execPath, command, {
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  if (status !== 0) throw new Error(`wgtune ${args[0]} ended with ${status}.`);
  return {
    result: JSON.parse(stdout),
    outputs: new Float32Array(Uint8Array.from(readFileSync(join(folder, outputs))).buffer),
  };
}

try {
  const plain = wgtune(['capture', '--top', '1', '--out', join(folder, 'capture')], 'plain.bin');
  // The file is written last by the run with the patch.
  const patched = wgtune(
    ['optimize', '--max-seconds', flags.seconds, '--out', join(folder, 'patch.json')],
    'patched.bin',
  );
  console.log(formatOptimization(patched.result, 20));
  const errors = plain.outputs.map((value, index) => Math.abs(value - patched.outputs[index]));
  const differing = errors.filter((error) => error !== 0).length;
  console.log(
    `\n${differing} of ${errors.length} outputs differ, by ${errors.reduce((a, b) => Math.max(a, b), 0)} at most.`,
  );
  console.log(`On ${Object.values(plain.result.adapter).join(' ')}; ${loadAverage()}.`);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
