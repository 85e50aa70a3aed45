// Compares kernels with their rewritten forms on the software adapter. Plain JavaScript, since a benchmark runs it too.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { provideSoftwareAdapter } from '../../dist/hosts/node/software/index.js';
import { PATHS } from './kernels/paths.mjs';

const MAIN = fileURLToPath(new URL('kernels/compare-main.mjs', import.meta.url));
/** The driver's memory grows with each kernel. */
const CASES_PER_PROCESS = 250;
const HANG_MS = 120_000;
/** One core, and little time in the driver's optimiser, since each kernel runs only briefly. */
const DRIVER = {
  LP_NUM_THREADS: '0',
  GALLIVM_PERF: 'nopt',
  LP_NATIVE_VECTOR_WIDTH: '128',
  MESA_SHADER_CACHE_DISABLE: 'true',
};

export function seeds(first, count) {
  return Array.from({ length: count }, (_, index) => ({ seed: first + index }));
}

/** Gives the faults, and how many kernels took each path. A crash or a hang is a fault of the case that was running. */
export async function compareKernels(cases, onReport = () => {}) {
  const { env } = await provideSoftwareAdapter(() => {});
  const result = { compared: 0, faults: [], paths: Object.fromEntries(PATHS.map((path) => [path, 0])) };
  const take = (report) => {
    result.compared++;
    for (const path of report.paths) result.paths[path]++;
    if (report.fault) result.faults.push(report);
    onReport(report, result);
  };
  while (result.compared < cases.length) {
    const end = Math.min(cases.length, result.compared + CASES_PER_PROCESS);
    const child = spawn(process.execPath, [MAIN], { env: { ...process.env, ...env, ...DRIVER } });
    const closed = once(child, 'close');
    const watchdog = setTimeout(() => child.kill('SIGKILL'), HANG_MS);
    let errors = '';
    child.stderr.on('data', (text) => (errors = (errors + text).slice(-2000)));
    child.stdin.end(JSON.stringify(cases.slice(result.compared, end)));
    for await (const line of createInterface(child.stdout)) {
      watchdog.refresh();
      if (line.startsWith('{"seed"')) take(JSON.parse(line));
    }
    const [status, signal] = await closed;
    clearTimeout(watchdog);
    if (result.compared < end)
      take({ seed: cases[result.compared].seed, paths: [], fault: `Ended with ${signal ?? status}: ${errors}` });
  }
  return result;
}
