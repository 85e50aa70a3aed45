// The CPU time of `expression` fills of 9 million elements. Usage: node bench/fills.mjs
import { bufferBytes, writeContents } from '../dist/data/contents.js';

const texture = { format: 'rgba8unorm', dimension: '2d', size: [1024, 2240, 1] };
const length = 1024 * 2240 * 4;
const FILLS = [
  { type: 'u32', expression: 'i % 5 == 0 ? 120 * 2**23 + i * 7919 % 2**23 : floor(abs(sin(i)) * 1e13) % 2**32' },
  { type: 'f32', expression: '(i % N) / (N * N - 1)' },
  { type: 'f16', expression: '(i % N) / N' },
  { type: 'unorm8', expression: '(x + y + c) % 256 / 255', texture },
];

for (const { expression, ...shape } of FILLS) {
  const contents = { ...shape, length, source: { kind: 'expression', expression, scope: { N: 4096 }, pointer: '' } };
  const before = process.cpuUsage();
  writeContents(contents, new ArrayBuffer(bufferBytes(contents)));
  const { user, system } = process.cpuUsage(before);
  console.log(`${((user + system) / 1e6).toFixed(2)} s  ${shape.type}  ${expression}`);
}
