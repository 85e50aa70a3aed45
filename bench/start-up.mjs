// `wgtune --help` beside Node's own start-up, in turns. Usage: node bench/start-up.mjs [runs]
import { execFileSync } from 'node:child_process';
import { median } from '../dist/timing/statistics.js';
import { packagePath } from '../dist/util/package.js';
import { loadAverage, spread } from './support/format.mjs';

function timeMs(...args) {
  const startMs = performance.now();
  execFileSync(process.execPath, args);
  return performance.now() - startMs;
}

const [bare, help] = [[], []];
while (bare.length < Number(process.argv[2] ?? 40)) {
  bare.push(timeMs('-e', '0'));
  help.push(timeMs(packagePath('dist/cli/main.js'), '--help'));
}
const whole = (ms) => ms.toFixed(0);
console.log(`node -e 0      ${spread(bare, whole)} ms`);
console.log(`wgtune --help  ${spread(help, whole)} ms`);
console.log(`${(median(help) / median(bare)).toFixed(2)} times as long, on Node ${process.version}, ${loadAverage()}`);
