// Configs per second on a GEMM with 384 configs, beside Triton's autotuner. Needs PyTorch and Triton.
// Usage: node bench/triton.mjs [most seconds for Triton]
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { packagePath } from '../dist/util/package.js';
import { withQuietService } from './support/service.mjs';

const spec = JSON.parse(readFileSync(packagePath('test/jobs/gemm-384.json'), 'utf8'));
const { job, seconds } = await withQuietService({}, (service) => service.run(spec));
const peer = JSON.parse(execFileSync('python3', [packagePath('bench/triton-peer.py'), ...process.argv.slice(2)]));

const [ours, theirs] = [job.progress.done / seconds, peer.configs / peer.seconds];
console.log(
  `wgtune on ${job.device.name}: ${job.progress.done} configs in ${seconds.toFixed(2)} s, ${ours.toFixed(1)} a second`,
);
console.log(
  `Triton ${peer.version}: ${peer.configs} of ${peer.space} configs in ${peer.seconds.toFixed(1)} s, ${theirs.toFixed(2)} a second`,
);
console.log(`${(ours / theirs).toFixed(1)} times as many`);
